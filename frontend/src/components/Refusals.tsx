import { Button } from "@mantine/core";
import { IconLock, IconMapSearch } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { Notice } from "./Notice";

const back = (
  <Button component={Link} to="/" variant="default">
    Go to the cases
  </Button>
);

export function NotFound({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Notice icon={IconMapSearch} title={title} action={back}>
      <title>Not found · Maneuvra</title>
      {children}
    </Notice>
  );
}

export function NotAllowed({ who }: { who: string }) {
  return (
    <Notice icon={IconLock} title={`This page is for ${who}`} action={back}>
      <title>Not allowed · Maneuvra</title>
      If you need it, ask an admin of your organization to change your role.
    </Notice>
  );
}
