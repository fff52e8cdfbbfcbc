import { Box, Group, SimpleGrid, Text, Title } from "@mantine/core";
import { IconClipboardCheck } from "@tabler/icons-react";
import { Loaded } from "@/components/Loaded";
import { Notice } from "@/components/Notice";
import type { Rating } from "@/lib/api/schema";
import { capitalize } from "@/lib/format";
import { useRatings } from "./api";

export function Ratings({ caseId }: { caseId: string }) {
  return (
    <Loaded query={useRatings(caseId)}>
      {(ratings) =>
        ratings.length > 0 ? (
          <div className="rows">
            {ratings.map((rating) => (
              <RatingCard key={rating.id} rating={rating} />
            ))}
          </div>
        ) : (
          <Notice icon={IconClipboardCheck} title="No ratings">
            Ratings arrive with imported cases. A trainee sees only their own.
          </Notice>
        )
      }
    </Loaded>
  );
}

function RatingCard({ rating }: { rating: Rating }) {
  return (
    <Box p="md">
      <Title order={3}>
        {rating.person_name}: {rating.total} of {rating.maximum}
      </Title>
      <Text size="xs" c="dimmed" mb="xs">
        {rating.rubric} · {rating.source_name}
      </Text>
      <SimpleGrid cols={{ base: 1, xs: 2, md: 3 }} spacing="xl" verticalSpacing={4}>
        {Object.entries(rating.scores).map(([item, score]) => (
          <Group key={item} justify="space-between" wrap="nowrap" fz="sm">
            {capitalize(item.replaceAll("_", " "))}
            <b>{score}</b>
          </Group>
        ))}
      </SimpleGrid>
    </Box>
  );
}
