import { Group, NativeSelect, NumberInput, Paper, Table, Text } from "@mantine/core";
import { useForm } from "@mantine/form";
import { Dialog } from "@/components/Dialog";
import { Form } from "@/components/Form";
import { Loaded } from "@/components/Loaded";
import type { Layout, Preview, Recording } from "@/lib/api/schema";
import { mapColumns, nameOf, usePreview } from "./api";
import { assign, hasTime, type Role, roleOptions } from "./roles";

const UNITS = [
  { value: "", label: "Choose…" },
  { value: "m", label: "Metres" },
  { value: "cm", label: "Centimetres" },
  { value: "mm", label: "Millimetres" },
  { value: "um", label: "Micrometres" },
];
const SHOWN_ROWS = 6;

interface ColumnMappingProps {
  recording: Recording;
  onClose: () => void;
}

export function ColumnMapping({ recording, onClose }: ColumnMappingProps) {
  return (
    <Dialog onClose={onClose} title={`Columns of ${nameOf(recording)}`} size={1100}>
      <Loaded query={usePreview(recording.id)}>
        {(preview) => <MappingForm recording={recording} preview={preview} onClose={onClose} />}
      </Loaded>
    </Dialog>
  );
}

function MappingForm({ recording, preview, onClose }: ColumnMappingProps & { preview: Preview }) {
  const { header, rows, roles, suggested } = preview;
  const options = roleOptions(roles);
  const form = useForm<{ columns: Role[]; units: NonNullable<Layout["units"]> | ""; rate: number | string }>({
    initialValues: {
      columns: suggested.columns ?? (header ?? rows[0] ?? []).map(() => "skip"),
      units: suggested.units ?? "",
      rate: suggested.rate ?? "",
    },
    validate: {
      units: (units) => (units ? null : "Say what the positions are measured in."),
      rate: (rate, { columns }) =>
        hasTime(columns) || Number(rate) > 0 ? null : "Give a rate, or mark a time column.",
    },
  });
  const { columns } = form.values;
  const save = ({ units, rate }: typeof form.values) =>
    mapColumns(recording.id, { columns, units: units || null, rate: hasTime(columns) ? null : Number(rate) });

  return (
    <Form form={form} save={save} onSaved={onClose} onCancel={onClose} submitLabel="Read the file">
      <Text size="sm" c="dimmed">
        Say which of the {columns.length} columns is which. Each instrument needs x, y and z; orientation and grip are
        optional. The answer is saved for the next table from the same recorder.
      </Text>
      <Paper withBorder>
        <Table.ScrollContainer minWidth={0} type="native">
          <Table fz="xs" verticalSpacing={4} horizontalSpacing={6} withColumnBorders>
            <Table.Thead>
              <Table.Tr>
                {columns.map((role, index) => (
                  <Table.Th key={index} miw={156} py={6}>
                    <NativeSelect
                      label={header?.[index] || `Column ${index + 1}`}
                      size="xs"
                      data={options}
                      value={role}
                      onChange={({ target }) =>
                        form.setFieldValue("columns", assign(columns, index, target.value as Role))
                      }
                    />
                  </Table.Th>
                ))}
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody ff="monospace">
              {rows.slice(0, SHOWN_ROWS).map((row, number) => (
                <Table.Tr key={number}>
                  {columns.map((role, index) => (
                    <Table.Td key={index} c={role === "skip" ? "dimmed" : undefined} ta="right">
                      {row[index]}
                    </Table.Td>
                  ))}
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        </Table.ScrollContainer>
      </Paper>
      <Group align="flex-start">
        <NativeSelect label="Units of the positions" data={UNITS} w={220} {...form.getInputProps("units")} />
        {!hasTime(columns) && (
          <NumberInput
            label="Samples a second"
            placeholder="For a table with no times"
            min={0}
            hideControls
            w={220}
            {...form.getInputProps("rate")}
          />
        )}
      </Group>
    </Form>
  );
}
