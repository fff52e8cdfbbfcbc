import { Paper, PasswordInput, Stack, Text, TextInput, Title } from "@mantine/core";
import { useForm } from "@mantine/form";
import { Form } from "@/components/Form";
import { Logo } from "@/components/Logo";
import { signIn } from "./api";

/** Shown at whatever address was asked for, which then opens. */
export function SignIn() {
  const form = useForm({ initialValues: { username: "", password: "" } });
  return (
    <Stack component="main" align="center" justify="center" mih="90dvh" p="md" gap="lg">
      <title>Sign in · Maneuvra</title>
      <Logo size={34} />
      <Paper withBorder p="xl" w="100%" maw={380}>
        <Title order={1} mb="md">
          Sign in
        </Title>
        <Form form={form} save={signIn} submitLabel="Sign in" leavesPage wide>
          <TextInput
            label="User name"
            autoComplete="username"
            autoCapitalize="none"
            autoFocus
            required
            {...form.getInputProps("username")}
          />
          <PasswordInput
            label="Password"
            autoComplete="current-password"
            required
            {...form.getInputProps("password")}
          />
        </Form>
      </Paper>
      <Text size="xs" c="dimmed" ta="center" maw={340}>
        No login, or a lost password? Ask your admin.
        <br />A teaching and research tool, not a medical device.
      </Text>
    </Stack>
  );
}
