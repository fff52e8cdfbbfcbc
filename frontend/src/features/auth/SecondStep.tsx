import { Button } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Loaded } from "@/components/Loaded";
import { CodeForm } from "@/components/second-factor/CodeForm";
import { Enrolment } from "@/components/second-factor/Enrolment";
import { api, unwrap } from "@/lib/api/client";
import { checkSession } from "./api";
import { Doorway } from "./Doorway";

function StartAgain() {
  const leaving = useMutation({ mutationFn: () => unwrap(api.DELETE("/api/v1/session/")) });
  return (
    <Button variant="subtle" color="gray" size="compact-sm" onClick={() => leaving.mutate()}>
      Start again
    </Button>
  );
}

export function AskForCode() {
  return (
    <Doorway title="Enter your code" summary="Lost your phone and your recovery codes? Ask your admin.">
      <CodeForm save={(body) => unwrap(api.POST("/api/v1/sign-in/code/", { body }))} submitLabel="Sign in" />
      <StartAgain />
    </Doorway>
  );
}

export function SetUpSecondFactor() {
  const key = useQuery({
    queryKey: ["enrolment"],
    queryFn: () => unwrap(api.POST("/api/v1/session/second-factor/secret/", { body: { current: "" } })),
    staleTime: "static",
    gcTime: 0,
  });
  return (
    <Doorway title="Set up a second factor" summary="This site asks for a code from your phone at each sign-in.">
      <Loaded query={key}>{(data) => <Enrolment {...data} onDone={() => void checkSession()} />}</Loaded>
      <StartAgain />
    </Doorway>
  );
}
