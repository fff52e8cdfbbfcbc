import { Button, Group, Stack, Table, Text } from "@mantine/core";
import { useState } from "react";
import { Link } from "react-router";
import { Confirmation } from "@/components/Confirmation";
import { SimulatedMark } from "@/components/Marks";
import { MomentLink } from "@/components/MomentLink";
import { api, byId, unwrap } from "@/lib/api/client";
import type { Assessment } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { formatCount } from "@/lib/format";
import { reveal } from "./api";
import classes from "./Reviews.module.css";
import { agreementInWords, pathOf, rangeOf } from "./wording";

/** Whose work, which part of it, and by which rubric. */
export function Subject({ assessment }: { assessment: Assessment }) {
  const { start, end, person_name, version, ratings } = assessment;
  return (
    <Group gap="2px 8px">
      <Text size="sm">
        <b>{person_name}</b> · {version.name}, version {version.number}
      </Text>
      {start !== null && end !== null && (
        <MomentLink start={start} end={end}>
          {rangeOf(assessment)}
        </MomentLink>
      )}
      {ratings.some(({ simulated }) => simulated) && <SimulatedMark />}
    </Group>
  );
}

/** The ratings that the user may see, side by side, and what to do about the rest. */
export function Results({ assessment }: { assessment: Assessment }) {
  const { id: user } = useSession();
  const { ratings, hidden, can_rate, draft, agreement } = assessment;
  const own = ratings.find(({ rater }) => rater === user);
  const [dialog, setDialog] = useState<"reveal" | "withdraw" | null>(null);
  const close = () => setDialog(null);
  return (
    <Stack gap="xs" mt="xs">
      {ratings.length > 0 && <ScoreTable assessment={assessment} />}
      {agreement && <Text size="sm">{agreementInWords(agreement)}</Text>}
      {ratings
        .filter(({ note }) => note)
        .map(({ id, source_name, note }) => (
          <Text key={id} size="sm" className={classes.words}>
            <b>{source_name}:</b> {note}
          </Text>
        ))}
      {(hidden > 0 || ratings.length === 0) && (
        <Text size="sm" c="dimmed">
          {hidden > 0 ? `${formatCount(hidden, "rating")} hidden until you submit your own.` : "Not rated yet."}
        </Text>
      )}
      {(can_rate || own) && (
        <Group gap="xs">
          {can_rate && (
            <Button size="xs" variant="light" component={Link} to={pathOf(assessment)}>
              {draft ? "Go on rating" : "Rate this"}
            </Button>
          )}
          {(hidden > 0 || own) && (
            <Button size="xs" variant="default" onClick={() => setDialog(own ? "withdraw" : "reveal")}>
              {own ? "Withdraw my rating" : "Show without rating"}
            </Button>
          )}
        </Group>
      )}
      {dialog === "reveal" && (
        <Confirmation title="Show the scores?" verb="Show" action={() => reveal(assessment.id)} onClose={close}>
          Having seen them, you can no longer rate this yourself, and any draft of yours is discarded.
        </Confirmation>
      )}
      {dialog === "withdraw" && own && (
        <Confirmation
          title="Withdraw your rating?"
          verb="Withdraw"
          action={() => unwrap(api.DELETE("/api/v1/ratings/{id}/", byId(own.id)))}
          onClose={close}
        >
          It is deleted. You can rate this again only if no colleague has rated it.
        </Confirmation>
      )}
    </Stack>
  );
}

function ScoreTable({ assessment: { ratings, version } }: { assessment: Assessment }) {
  const isPartial = ratings.some(({ scores }) => Object.values(scores).includes(null));
  return (
    <Table.ScrollContainer minWidth={0} type="native" maw={760} tabIndex={0} role="group" aria-label="Scores">
      <Table verticalSpacing={4} horizontalSpacing={6}>
        {isPartial && <Table.Caption ta="left">A total counts only the items that its rater observed.</Table.Caption>}
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Item</Table.Th>
            {ratings.map(({ id, source_name }) => (
              <Table.Th key={id} ta="right">
                {source_name}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {version.items.map(({ name, high }) => (
            <Table.Tr key={name}>
              <Table.Td>{name}</Table.Td>
              {ratings.map(({ id, scores }) => (
                <Table.Td key={id} ta="right" c={scores[name] === null ? "dimmed" : undefined}>
                  {scores[name] === null ? "Not observed" : `${scores[name]} of ${high}`}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
          <Table.Tr fw={600}>
            <Table.Td>Total</Table.Td>
            {ratings.map(({ id, total, maximum }) => (
              <Table.Td key={id} ta="right">
                {total} of {maximum}
              </Table.Td>
            ))}
          </Table.Tr>
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}
