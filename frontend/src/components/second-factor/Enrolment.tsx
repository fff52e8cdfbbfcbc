import { Button, Code, Image, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { api, unwrap } from "@/lib/api/client";
import type { Enrolment as Key } from "@/lib/api/schema";
import { Secret } from "../Secret";
import { CodeForm } from "./CodeForm";

/** Puts the key into an authenticator app, checks a code from it, and shows the recovery codes. */
export function Enrolment({ secret, picture, onDone }: Key & { onDone: () => void }) {
  const [codes, setCodes] = useState<string[]>();
  if (codes) return <RecoveryCodes codes={codes} onDone={onDone} />;
  return (
    <Stack gap="xs">
      <Text size="sm">Scan this with an authenticator app, or type the key into it.</Text>
      <Image src={picture} alt="The key as a QR code" w={184} h={184} mx="auto" bg="white" radius="sm" />
      <Code ta="center">{secret.replace(/(.{4})(?=.)/g, "$1 ")}</Code>
      <CodeForm
        description="The six digits that the app now shows."
        save={(body) => unwrap(api.POST("/api/v1/session/second-factor/on/", { body }))}
        onSaved={({ recovery_codes }) => setCodes(recovery_codes)}
        submitLabel="Turn on"
        leavesPage
      />
    </Stack>
  );
}

export function RecoveryCodes({ codes, onDone }: { codes: string[]; onDone: () => void }) {
  return (
    <Stack gap="sm">
      <Text size="sm">Without your phone, each of these lets you in once. Keep them somewhere safe.</Text>
      <Secret title="Recovery codes, shown only once" value={codes.join("\n")} />
      <Button onClick={onDone} autoFocus>
        I have saved them
      </Button>
    </Stack>
  );
}
