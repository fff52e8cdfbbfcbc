import { Box, Button } from "@mantine/core";
import { IconPlayerTrackNext, IconPlayerTrackNextFilled } from "@tabler/icons-react";
import { useEffect } from "react";
import { useUrlState } from "@/lib/url-state";
import type { Playhead, Span } from "../playhead";
import { useKeys } from "../shortcuts";

/** Switches between playing everything and playing only the key moments. */
export function KeyMomentsButton({ playhead, moments }: { playhead: Playhead; moments: Span[] }) {
  const [query, change] = useUrlState();
  const isOn = query.get("play") === "key-moments";
  const toggle = () => change({ play: isOn ? null : "key-moments" });
  useKeys({ k: toggle });
  useEffect(() => {
    playhead.playOnly(isOn ? moments : null);
    return () => playhead.playOnly(null);
  }, [playhead, isOn, moments]);

  const Picture = isOn ? IconPlayerTrackNextFilled : IconPlayerTrackNext;
  return (
    <Button
      variant={isOn ? "filled" : "subtle"}
      color={isOn ? undefined : "gray"}
      size="compact-xs"
      h={28}
      mr={2}
      aria-label="Key moments only"
      aria-pressed={isOn}
      title="Skip the stretches between the key moments (K)"
      onClick={toggle}
    >
      <Picture size={15} />
      <Box component="span" visibleFrom="xs" ml={6}>
        Key moments only
      </Box>
    </Button>
  );
}
