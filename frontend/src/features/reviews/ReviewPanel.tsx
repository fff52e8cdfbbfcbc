import { Box, SegmentedControl, Text } from "@mantine/core";
import { Loaded } from "@/components/Loaded";
import { Section } from "@/components/Section";
import type { Case } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { useUrlState } from "@/lib/url-state";
import { useAssessment, useRequests, useRubrics } from "./api";
import { CaseRatings } from "./CaseRatings";
import { RatingForm } from "./RatingForm";
import { RequestRow } from "./RequestRow";
import { Results, Subject } from "./Results";
import classes from "./Reviews.module.css";
import { StartReview } from "./StartReview";

const WAYS = [
  { value: "", label: "Rate it myself" },
  { value: "ask", label: "Ask others" },
];

/** The ways into a review of the case, and those under way. */
export function ReviewChoices({ kase, span }: { kase: Case; span: { start: number; end: number } | null }) {
  const { isStaff, person } = useSession();
  const [query, change] = useUrlState();
  const rubrics = useRubrics();
  const requests = useRequests({ case: kase.id }).data?.results ?? [];
  const takesPart = kase.participants.includes(person.id);
  const mayRate = isStaff && kase.participants.some((id) => id !== person.id);
  const asks = !mayRate || query.get("way") === "ask";
  return (
    <div className="rows">
      <Section title={asks ? "Ask for a review" : "Rate this case"}>
        {mayRate && (
          <SegmentedControl
            fullWidth
            my={6}
            data={WAYS}
            value={asks ? "ask" : ""}
            onChange={(way) => change({ way })}
          />
        )}
        {mayRate || takesPart ? (
          <Loaded query={rubrics}>
            {(all) => (
              <StartReview kase={kase} rubrics={all.filter(({ retired }) => !retired)} span={span} asks={asks} />
            )}
          </Loaded>
        ) : (
          <Text size="sm" c="dimmed">
            {isStaff ? "Edit the case to say who took part." : "You can ask only about a case that you took part in."}
          </Text>
        )}
      </Section>
      {requests.map((request) => (
        <RequestRow key={request.id} request={request} />
      ))}
      <CaseRatings caseId={kase.id} />
    </div>
  );
}

/** The rubric until the user has rated, and then everyone's scores. */
export function AssessmentPanel({ id, caseId, onPlay }: { id: string; caseId: string; onPlay: () => void }) {
  const requests = useRequests({ case: caseId }).data?.results ?? [];
  const messages = requests.filter(({ assessment, message }) => assessment.id === id && message);
  return (
    <Loaded query={useAssessment(id)} lines={8}>
      {(assessment) => (
        <Section title={assessment.can_rate ? "Your rating" : "Ratings"}>
          <Subject assessment={assessment} />
          {messages.map(({ id, asked_by_name, message }) => (
            <Box key={id} mt="xs" p="xs" bg="var(--well)" bdrs="sm" fz="sm" className={classes.words}>
              <b>{asked_by_name} asks:</b> {message}
            </Box>
          ))}
          {assessment.can_rate ? (
            <RatingForm assessment={assessment} onPlay={onPlay} />
          ) : (
            <Results assessment={assessment} />
          )}
        </Section>
      )}
    </Loaded>
  );
}
