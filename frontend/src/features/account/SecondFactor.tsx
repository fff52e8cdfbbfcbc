import { Button, Group, PasswordInput, Text } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Dialog } from "@/components/Dialog";
import { Form } from "@/components/Form";
import { Loaded } from "@/components/Loaded";
import { CodeForm } from "@/components/second-factor/CodeForm";
import { Enrolment, RecoveryCodes } from "@/components/second-factor/Enrolment";
import { api, unwrap } from "@/lib/api/client";
import type { Enrolment as Key } from "@/lib/api/schema";
import { useSession } from "@/lib/api/session";
import { formatCount } from "@/lib/format";

const TITLES = { on: "Set up a second factor", codes: "New recovery codes", off: "Remove this second factor" };

export function SecondFactor() {
  const query = useQuery({
    queryKey: ["second-factor"],
    queryFn: () => unwrap(api.GET("/api/v1/session/second-factor/")),
  });
  const [dialog, setDialog] = useState<keyof typeof TITLES | null>(null);
  const opener = (name: keyof typeof TITLES, label: string) => (
    <Button variant="default" onClick={() => setDialog(name)}>
      {label}
    </Button>
  );

  function close() {
    setDialog(null);
    void query.refetch();
  }

  return (
    <Loaded query={query} lines={1}>
      {({ is_on, is_required, recovery_codes_left }) => (
        <Group gap="xs">
          <Text size="sm" c="dimmed" flex="1 1 240px">
            {is_on
              ? `On, with ${formatCount(recovery_codes_left, "recovery code")} left.`
              : "Off. With it, signing in also needs a code from an app on your phone."}
          </Text>
          {is_on ? opener("codes", TITLES.codes) : opener("on", "Set up")}
          {is_on && opener("off", is_required ? "Change phone" : "Turn off")}
          {dialog && (
            <Dialog title={TITLES[dialog]} onClose={close} size={400}>
              {dialog === "on" && <SetUp onDone={close} />}
              {dialog === "codes" && <NewCodes onDone={close} />}
              {dialog === "off" && (
                <CodeForm
                  save={(body) => unwrap(api.POST("/api/v1/session/second-factor/off/", { body }))}
                  onSaved={close}
                  submitLabel={is_required ? "Remove it and set up another" : "Turn off"}
                />
              )}
            </Dialog>
          )}
        </Group>
      )}
    </Loaded>
  );
}

function SetUp({ onDone }: { onDone: () => void }) {
  const { uses_password } = useSession();
  const form = useForm({ initialValues: { current: "" } });
  const [key, setKey] = useState<Key>();
  if (key) return <Enrolment {...key} onDone={onDone} />;
  return (
    <Form
      form={form}
      save={(body) => unwrap(api.POST("/api/v1/session/second-factor/secret/", { body }))}
      onSaved={setKey}
      submitLabel="Continue"
      wide
    >
      <Text size="sm">You need an authenticator app. Your other browsers will be signed out.</Text>
      {uses_password && (
        <PasswordInput
          label="Your password"
          autoComplete="current-password"
          data-autofocus
          required
          {...form.getInputProps("current")}
        />
      )}
    </Form>
  );
}

function NewCodes({ onDone }: { onDone: () => void }) {
  const [codes, setCodes] = useState<string[]>();
  if (codes) return <RecoveryCodes codes={codes} onDone={onDone} />;
  return (
    <CodeForm
      save={(body) => unwrap(api.POST("/api/v1/session/second-factor/recovery-codes/", { body }))}
      onSaved={({ recovery_codes }) => setCodes(recovery_codes)}
      submitLabel="Replace the old codes"
    />
  );
}
