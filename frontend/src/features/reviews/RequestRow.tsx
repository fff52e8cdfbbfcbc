import { Anchor, Badge, Box, Button, Group, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { Confirmation } from "@/components/Confirmation";
import { api, byId, unwrap } from "@/lib/api/client";
import type { AssessmentSubject, ReviewRequest } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { capitalize, formatTimestamp } from "@/lib/format";
import classes from "./Reviews.module.css";
import { factsOf, pathOf } from "./wording";

const COLOURS = { waiting: "yellow", rated: "green", declined: "gray" };

export function SubjectRow(props: { subject: AssessmentSubject; end: ReactNode; children?: ReactNode }) {
  const { subject, end, children } = props;
  return (
    <Group p="10px 16px" gap="xs" justify="space-between">
      <Box flex="1 1 240px" miw={0}>
        <Anchor component={Link} to={pathOf(subject)} size="sm" fw={600} className={classes.words}>
          {subject.person_name}: {subject.case_title || "untitled case"}
        </Anchor>
        <Text size="xs" c="dimmed">
          {factsOf(subject)}
        </Text>
        {children}
      </Box>
      <Group gap="xs">{end}</Group>
    </Group>
  );
}

export function RequestRow({ request }: { request: ReviewRequest }) {
  const { id, assessment, invitations, status, waits_for_you, message } = request;
  const [isEnding, setEnding] = useState(false);
  const { id: user } = useSession();
  const declines = invitations.some(({ reviewer, status }) => reviewer === user && status === "waiting");
  const verb = declines ? "Decline" : "Withdraw";
  const asked = invitations.map(({ name, status }) => (invitations.length > 1 ? `${name} (${status})` : name));
  const finish = () =>
    declines
      ? unwrap(api.POST("/api/v1/review-requests/{id}/decline/", byId(id)))
      : unwrap(api.DELETE("/api/v1/review-requests/{id}/", byId(id)));
  const end = (
    <>
      {waits_for_you ? (
        <Button size="xs" component={Link} to={pathOf(assessment)}>
          Rate
        </Button>
      ) : (
        <Badge color={COLOURS[status]}>{capitalize(status)}</Badge>
      )}
      {(declines || request.can_withdraw) && (
        <Button size="xs" variant="default" onClick={() => setEnding(true)}>
          {verb}
        </Button>
      )}
    </>
  );
  return (
    <SubjectRow subject={assessment} end={end}>
      <Text size="xs" c="dimmed">
        {request.asked_by_name} asked {asked.join(", ") || "all faculty"}, {formatTimestamp(request.created_at)}
      </Text>
      {message && (
        <Text size="sm" mt={4} className={classes.words}>
          {message}
        </Text>
      )}
      {isEnding && (
        <Confirmation title={`${verb} this request?`} verb={verb} action={finish} onClose={() => setEnding(false)}>
          This ends the invitation to watch uncleared footage. Any ratings are kept.
        </Confirmation>
      )}
    </SubjectRow>
  );
}
