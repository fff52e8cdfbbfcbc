import { Box, Table } from "@mantine/core";
import { LabelName } from "@/components/LabelName";
import type { Label, Scores } from "@/lib/api/schema";
import { capitalize } from "@/lib/format";
import { Panel } from "./Panel";

const SIDEWAYS = { writingMode: "vertical-rl", rotate: "180deg", maxHeight: 140, verticalAlign: "bottom" } as const;

export function Confusion({ scores, labels }: { scores: Scores; labels: Label[] }) {
  const names = [...scores.labels, "No activity"];
  const isCrowded = names.length > 7;
  return (
    <Panel
      title="What it confuses"
      summary="Each row is a true label, and says what percent of its time got each label."
    >
      <Box mt="xs" style={{ overflowX: "auto" }} tabIndex={0} role="group" aria-label="Confusion matrix">
        <Table fz="xs" verticalSpacing={5} horizontalSpacing={8} w="auto" ta="center">
          <Table.Thead>
            <Table.Tr>
              <Table.Td />
              {names.map((name, index) => (
                <Table.Th key={index} scope="col" ta="center" style={{ verticalAlign: "bottom" }}>
                  <span style={isCrowded ? { ...SIDEWAYS, textAlign: "left" } : undefined}>{capitalize(name)}</span>
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {scores.confusion.map((row, index) => {
              const total = row.reduce((sum, seconds) => sum + seconds, 0);
              const name = names[index]!;
              if (total === 0) return null;
              return (
                <Table.Tr key={index}>
                  <Table.Th scope="row" miw={140}>
                    <LabelName name={name} colour={labels.find((label) => label.name === name)?.colour} />
                  </Table.Th>
                  {row.map((seconds, column) => (
                    <Cell key={column} share={Math.round((100 * seconds) / total)} isRight={column === index} />
                  ))}
                </Table.Tr>
              );
            })}
          </Table.Tbody>
        </Table>
      </Box>
    </Panel>
  );
}

function Cell({ share, isRight }: { share: number; isRight: boolean }) {
  const tint = `var(--mantine-color-${isRight ? "sea" : "orange"}-5) ${share * 0.4}%`;
  return (
    <Table.Td bg={`color-mix(in srgb, ${tint}, transparent)`} fw={isRight ? 600 : undefined}>
      {share || (isRight ? 0 : "")}
    </Table.Td>
  );
}
