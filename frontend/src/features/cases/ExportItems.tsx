import { Menu } from "@mantine/core";
import { IconBraces, IconReportMedical, IconTable } from "@tabler/icons-react";

const FORMS = [
  { form: "csv", name: "Table (CSV)", Icon: IconTable },
  { form: "json", name: "All results (JSON)", Icon: IconBraces },
  { form: "fhir", name: "Patient record (FHIR)", Icon: IconReportMedical },
];

/** The items of a case's menu that download it. */
export function ExportItems({ id }: { id: string }) {
  return (
    <>
      <Menu.Divider />
      <Menu.Label>Export</Menu.Label>
      {FORMS.map(({ form, name, Icon }) => (
        <Menu.Item
          key={form}
          component="a"
          href={`/api/v1/cases/${id}/export/${form}/`}
          download
          leftSection={<Icon size={16} />}
        >
          {name}
        </Menu.Item>
      ))}
    </>
  );
}
