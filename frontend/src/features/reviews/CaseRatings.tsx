import { Box, Text } from "@mantine/core";
import { Loaded } from "@/components/Loaded";
import { Section } from "@/components/Section";
import { useAssessments } from "./api";
import { Results, Subject } from "./Results";

export function CaseRatings({ caseId }: { caseId: string }) {
  return (
    <Section title="Ratings">
      <Loaded query={useAssessments({ case: caseId })} lines={2}>
        {({ results }) =>
          results.length > 0 ? (
            results.map((assessment) => (
              <Box key={assessment.id} mt="sm">
                <Subject assessment={assessment} />
                <Results assessment={assessment} />
              </Box>
            ))
          ) : (
            <Text size="sm" c="dimmed">
              No ratings yet. A trainee sees only those of their own work.
            </Text>
          )
        }
      </Loaded>
    </Section>
  );
}
