import { Box, Group, Table, Text } from "@mantine/core";
import type { Scores } from "@/lib/api/schema";
import { capitalize, formatCount } from "@/lib/format";

export function ModelScores({ scores }: { scores: Scores }) {
  const figures = {
    Accuracy: scores.accuracy,
    "Edit score": scores.edit_score,
    "Macro F1": scores.macro_f1,
    "F1@10": scores.f1_at_10,
    "F1@25": scores.f1_at_25,
    "F1@50": scores.f1_at_50,
  };
  return (
    <>
      <Group gap="4px 28px" mt="sm">
        {Object.entries(figures).map(([name, value]) => (
          <Figure key={name} name={name} value={`${value.toFixed(1)}%`} />
        ))}
      </Group>
      <Text size="xs" c="dimmed" mt={4}>
        Scored on {formatCount(scores.cases, "case")} by {formatCount(scores.performers, "person", "people")} left out
        of a trial run of the training.
      </Text>
      <Box component="details" fz="xs" mt="xs">
        <summary style={{ cursor: "pointer", width: "fit-content" }}>What it confuses</summary>
        <Confusion scores={scores} />
      </Box>
    </>
  );
}

export function Figure({ name, value }: { name: string; value: string }) {
  return (
    <div>
      <Text size="xs" c="dimmed">
        {name}
      </Text>
      <Text size="lg" fw={600} lh={1.3}>
        {value}
      </Text>
    </div>
  );
}

function Confusion({ scores: { labels, confusion } }: { scores: Scores }) {
  const names = [...labels.map(capitalize), "No activity"];
  return (
    <Table.ScrollContainer minWidth={0} type="native" mt={6}>
      <Table fz="xs" verticalSpacing={3} horizontalSpacing={8} w="auto" ta="right">
        <Table.Caption ta="left">
          Each row is a true label, and says what percent of its time got each label.
        </Table.Caption>
        <Table.Thead>
          <Table.Tr>
            <Table.Td />
            {names.map((name) => (
              <Table.Th key={name} ta="right">
                {name}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {confusion.map((row, index) => {
            const total = row.reduce((sum, seconds) => sum + seconds, 0);
            const shares = row.map((seconds) => Math.round((100 * seconds) / total));
            return (
              total > 0 && (
                <Table.Tr key={index}>
                  <Table.Th scope="row" fw={500}>
                    {names[index]}
                  </Table.Th>
                  {shares.map((share, column) => (
                    <Table.Td
                      key={column}
                      bg={`color-mix(in srgb, var(--mantine-color-sea-5) ${share / 2}%, transparent)`}
                    >
                      {share || ""}
                    </Table.Td>
                  ))}
                </Table.Tr>
              )
            );
          })}
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}
