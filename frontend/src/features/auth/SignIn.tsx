import { Alert, Anchor, Button, PasswordInput, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { focusManager } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { Form } from "@/components/Form";
import { Loaded } from "@/components/Loaded";
import { api, unwrap } from "@/lib/api/client";
import { checkSession, SIGNED_IN_CHANNEL, useWaysIn } from "./api";
import { Doorway } from "./Doorway";
import { ProviderButton } from "./ProviderButton";
import { AskForCode, SetUpSecondFactor } from "./SecondStep";

/** Shown at whatever address was asked for, which then opens. `username` is whose session has just ended. */
export function SignIn({ username }: { username?: string }) {
  const query = useWaysIn();
  const [isResetting, setResetting] = useState(false);
  const step = query.data?.step;

  // Setting up signs the person in, and coming back from saving the recovery codes must not take them away.
  useEffect(() => {
    if (step !== "setup") return;
    focusManager.setFocused(false);
    return () => focusManager.setFocused(undefined);
  }, [step]);

  useEffect(() => {
    const channel = new BroadcastChannel(SIGNED_IN_CHANNEL);
    channel.onmessage = () => void checkSession();
    return () => channel.close();
  }, []);

  if (step === "code") return <AskForCode />;
  if (step === "setup") return <SetUpSecondFactor />;
  if (isResetting) return <AskForReset onBack={() => setResetting(false)} />;
  return (
    <Doorway title="Sign in" summary={username && "Your session has ended. Sign in to go on where you were."}>
      <Loaded query={query}>
        {(ways) => (
          <>
            {ways.refusal && <Alert color="red">{ways.refusal}</Alert>}
            <ProviderButton ways={ways} inNewTab={Boolean(username)} />
            {ways.passwords && <PasswordSignIn username={username} />}
            {ways.passwords && ways.sends_mail ? (
              <Anchor component="button" size="xs" onClick={() => setResetting(true)}>
                Lost your password?
              </Anchor>
            ) : (
              <Text size="xs" c="dimmed" ta="center">
                No login{ways.passwords && ", or a lost password"}? Ask your admin.
              </Text>
            )}
          </>
        )}
      </Loaded>
    </Doorway>
  );
}

function PasswordSignIn({ username = "" }: { username?: string }) {
  const form = useForm({ initialValues: { username, password: "" } });
  return (
    <Form form={form} save={(body) => unwrap(api.POST("/api/v1/session/", { body }))} submitLabel="Sign in" wide>
      <TextInput
        label="User name"
        autoComplete="username"
        autoCapitalize="none"
        autoFocus={!username}
        required
        {...form.getInputProps("username")}
      />
      <PasswordInput
        label="Password"
        autoComplete="current-password"
        autoFocus={Boolean(username)}
        required
        {...form.getInputProps("password")}
      />
    </Form>
  );
}

function AskForReset({ onBack }: { onBack: () => void }) {
  const form = useForm({ initialValues: { name: "" } });
  const [isSent, setSent] = useState(false);
  return (
    <Doorway title="Lost password">
      {isSent ? (
        <Alert>If that login has a confirmed address, a link is on its way. If none arrives, ask your admin.</Alert>
      ) : (
        <Form
          form={form}
          save={(body) => unwrap(api.POST("/api/v1/sign-in/reset/", { body }))}
          onSaved={() => setSent(true)}
          submitLabel="Email me a link"
          wide
        >
          <TextInput
            label="User name or email address"
            autoCapitalize="none"
            autoFocus
            required
            {...form.getInputProps("name")}
          />
        </Form>
      )}
      <Button variant="subtle" color="gray" size="compact-sm" onClick={onBack}>
        Back to signing in
      </Button>
    </Doorway>
  );
}

export function SignedIn() {
  useEffect(() => {
    new BroadcastChannel(SIGNED_IN_CHANNEL).postMessage(null);
    window.close();
  }, []);
  return <Doorway title="You are signed in" summary="Close this tab, and go on in the one that you came from." />;
}
