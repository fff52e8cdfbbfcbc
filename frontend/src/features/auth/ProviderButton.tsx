import { Button, Divider } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { api, unwrap } from "@/lib/api/client";
import type { WaysIn } from "@/lib/api/schema";
import { DONE_PATH } from "./api";

interface ProviderButtonProps {
  ways: WaysIn;
  /** An invitation's. */
  secret?: string;
  /** This page holds work that leaving it would lose. */
  inNewTab?: boolean;
}

export function ProviderButton({ ways, secret, inNewTab }: ProviderButtonProps) {
  const going = useMutation({
    async mutationFn(tab: Window) {
      const here = secret ? "/" : window.location.pathname + window.location.search;
      const body = { next: tab === window ? here : DONE_PATH, secret };
      tab.location.assign((await unwrap(api.POST("/api/v1/sign-in/provider/", { body }))).url);
    },
    onError: (_, tab) => tab !== window && tab.close(),
    meta: { leavesPage: true },
  });
  if (!ways.provider) return null;
  return (
    <>
      <Button
        variant={ways.passwords ? "default" : "filled"}
        loading={going.isPending}
        onClick={() => going.mutate((inNewTab && window.open()) || window)}
      >
        Continue with {ways.provider}
      </Button>
      {ways.passwords && <Divider label="or" />}
    </>
  );
}
