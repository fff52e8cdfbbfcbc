import { Alert, Button, Group, NativeSelect, Paper, Table, Text } from "@mantine/core";
import { IconUsersGroup } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Confirmation } from "@/components/Confirmation";
import { Loaded } from "@/components/Loaded";
import { Notice } from "@/components/Notice";
import { Section } from "@/components/Section";
import type { GeneralisedTremor, TremorGroup } from "@/lib/api/schema";
import { formatCount } from "@/lib/format";
import { useUrlState } from "@/lib/url-state";
import { formatGain } from "./curves";
import { FigureList } from "./Figures";
import { Fitting } from "./Fitting";
import { GroupDialog } from "./GroupDialog";
import { deleteGroup, refitGroup, useGroups } from "./model-api";
import { ModelDetails } from "./ModelDetails";
import classes from "./Tremor.module.css";

/** A procedure's generalised models, which faculty average over cases that they choose. */
export function Groups({ procedure, stream }: { procedure: string; stream: string }) {
  const [query, change] = useUrlState();
  const groups = useGroups(procedure);
  const [dialog, setDialog] = useState<"new" | "delete" | null>(null);
  const close = () => setDialog(null);
  const shown = groups.data?.find(({ id }) => id === query.get("group")) ?? groups.data?.[0];
  const add = (
    <Button size={shown ? "xs" : "sm"} variant={shown ? "default" : "filled"} onClick={() => setDialog("new")}>
      New generalised model
    </Button>
  );
  const show = ({ id }: TremorGroup) => {
    change({ group: id });
    close();
  };
  return (
    <Paper withBorder className="rows">
      <Loaded query={groups}>
        {(loaded) =>
          shown ? (
            <>
              <Group p="10px 16px 14px" gap="xs" align="end">
                <NativeSelect
                  label="Model"
                  size="xs"
                  maw={320}
                  mr="auto"
                  data={loaded.map(({ id, name }) => ({ value: id, label: name }))}
                  value={shown.id}
                  onChange={(event) => change({ group: event.target.value })}
                />
                {add}
                <Button size="xs" variant="default" onClick={() => setDialog("delete")}>
                  Delete
                </Button>
              </Group>
              <GroupDetails group={shown} />
            </>
          ) : (
            <Notice icon={IconUsersGroup} title="No generalised model yet" action={add}>
              It averages the models of a group of cases, and predicts a new person’s tremor with no calibration.
            </Notice>
          )
        }
      </Loaded>
      {dialog === "new" && <GroupDialog procedure={procedure} stream={stream} onSaved={show} onClose={close} />}
      {dialog === "delete" && shown && (
        <Confirmation
          title={`Delete “${shown.name}”?`}
          verb="Delete"
          action={() => deleteGroup(shown.id)}
          onClose={close}
        >
          Its cases stay as they are.
        </Confirmation>
      )}
    </Paper>
  );
}

function GroupDetails({ group }: { group: TremorGroup }) {
  const refitting = useMutation({ mutationFn: () => refitGroup(group.job ?? "") });
  const { result } = group;
  if (!result || group.status !== "succeeded") return <Fitting fit={group} onRetry={refitting.mutate} />;
  return (
    <>
      {group.out_of_date && (
        <Alert color="yellow" py="xs" radius={0}>
          <Group justify="space-between" gap="xs">
            Some of its cases have changed or were deleted since it was averaged.
            <Button size="xs" variant="default" onClick={() => refitting.mutate()}>
              Average again
            </Button>
          </Group>
        </Alert>
      )}
      <div className={classes.pair}>
        <Verdict result={result} group={group} />
        {result.left_out.length > 0 && <LeftOut result={result} />}
      </div>
      <ModelDetails {...result} url={`/api/v1/generalised-tremor-models/${group.id}/`} averaged />
    </>
  );
}

function Verdict({ result, group }: { result: GeneralisedTremor; group: TremorGroup }) {
  const { improvement_pct, largest_pole, repaired, recordings, people, skipped } = result;
  return (
    <Section title="The averaged model">
      <FigureList
        figures={[
          ["Gain on a new person", formatGain(improvement_pct)],
          ["Largest pole", largest_pole.toFixed(3)],
        ]}
      />
      <Text size="sm">
        ARMA of order {group.order}, from {formatCount(recordings, "recording")} by{" "}
        {formatCount(people, "person", "people")} on “{group.stream}”.{" "}
        {repaired
          ? "The plain average was unstable or not invertible, so its roots were moved inside the unit circle."
          : "The average is stable and invertible."}{" "}
        {people === 1 && "Scoring it takes a second person."}
      </Text>
      {skipped.map((reason, index) => (
        <Text key={index} size="xs" c="dimmed" mt={4}>
          Not used: {reason}
        </Text>
      ))}
    </Section>
  );
}

function LeftOut({ result }: { result: GeneralisedTremor }) {
  return (
    <Section title="With each person left out">
      <Table fz="sm" horizontalSpacing={6} verticalSpacing={5}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Person</Table.Th>
            <Table.Th ta="right">Recordings</Table.Th>
            <Table.Th ta="right">Gain over last value</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {result.left_out.map(({ person, person_name, recordings, improvement_pct }) => (
            <Table.Tr key={person}>
              <Table.Th scope="row" fw={500}>
                {person_name}
              </Table.Th>
              <Table.Td ta="right">{recordings}</Table.Td>
              <Table.Td ta="right">{formatGain(improvement_pct)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Section>
  );
}
