import {
  Anchor,
  Code,
  Group,
  Input,
  type MantineColorScheme,
  Paper,
  SegmentedControl,
  Stack,
  Text,
  Title,
  useMantineColorScheme,
} from "@mantine/core";
import type { ReactNode } from "react";
import { Page } from "@/components/Page";
import { Tokens } from "@/components/Tokens";
import { HANDS, useSetDominantHand } from "@/lib/api/directory";
import type { Person } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { EmailForm } from "./EmailForm";
import { PasswordForm } from "./PasswordForm";
import { SecondFactor } from "./SecondFactor";

const SCHEMES: { value: MantineColorScheme; label: string }[] = [
  { value: "auto", label: "Like this device" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
];

export function Account() {
  const { id, uses_password, person, username, role, organization } = useSession();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  const hand = useSetDominantHand(person.id);
  return (
    <Page title={person.name} summary={`Signed in as ${username}, ${role} in ${organization.name}.`} width={720}>
      <Stack gap="sm">
        <Section title="Preferences">
          <Group gap="12px 40px" align="flex-start">
            <Input.Wrapper
              label="Dominant hand"
              labelElement="div"
              description="Compared with the reference’s dominant hand."
            >
              <SegmentedControl
                aria-label="Dominant hand"
                mt={6}
                data={HANDS}
                value={hand.isPending ? hand.variables : person.dominant_hand}
                onChange={(value) => hand.mutate(value as Person["dominant_hand"])}
              />
            </Input.Wrapper>
            <Input.Wrapper label="Appearance" labelElement="div" description="Kept in this browser.">
              <SegmentedControl
                aria-label="Appearance"
                mt={6}
                data={SCHEMES}
                value={colorScheme}
                onChange={setColorScheme}
              />
            </Input.Wrapper>
          </Group>
        </Section>
        <Section title="Email">
          <EmailForm />
        </Section>
        {uses_password && (
          <Section title="Password">
            <PasswordForm />
          </Section>
        )}
        <Section title="Second factor">
          <SecondFactor />
        </Section>
        <Section title="API tokens">
          <Text size="sm" c="dimmed" mb="sm">
            A token lets a script act as you: send it as <Code>Authorization: Bearer TOKEN</Code>. See the{" "}
            <Anchor href="/api/v1/docs/" inherit underline="always">
              API reference
            </Anchor>
            .
          </Text>
          <Tokens member={id} />
        </Section>
      </Stack>
    </Page>
  );
}

function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Paper withBorder p="md">
      <Title order={2} mb="xs">
        {title}
      </Title>
      {children}
    </Paper>
  );
}
