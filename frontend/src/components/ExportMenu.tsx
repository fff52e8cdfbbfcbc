import { Button, type ButtonProps, Menu, Text } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";

const FORMS = [
  { form: "csv", name: "CSV", about: "Start, end and label, in exact seconds" },
  { form: "jigsaws", name: "JIGSAWS", about: "First and last frame, at 30 a second" },
  { form: "cholec80", name: "Cholec80", about: "A row for each frame, at 25 a second" },
];

/** Downloads timelines from an export route, in the form that the user picks. */
export function ExportMenu({ path, about, ...button }: { path: string; about?: string } & ButtonProps) {
  return (
    <Menu position="bottom-end" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <Button variant="default" size="xs" leftSection={<IconDownload size={14} />} {...button} />
      </Menu.Target>
      <Menu.Dropdown>
        {about && <Menu.Label>{about}</Menu.Label>}
        {FORMS.map(({ form, name, about }) => (
          <Menu.Item key={form} component="a" href={`${path}?form=${form}`} download>
            {name}
            <Text size="xs" c="dimmed">
              {about}
            </Text>
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
