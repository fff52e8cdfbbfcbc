import { Button } from "@mantine/core";
import { IconArrowBackUp, IconDownload } from "@tabler/icons-react";
import { useState } from "react";
import { useNavigate } from "react-router";
import { Confirmation } from "@/components/Confirmation";
import { useSession } from "@/lib/api/session";
import { isModel, isOnline, pathOf, type Version } from "@/lib/api/versions";
import { switchVersion } from "./api";

function effectsOf(version: Version) {
  if (isOnline(version)) {
    const spared = "Streams that are open keep their version.";
    return { on: `New streams use it. ${spared}`, off: `No stream can be opened until you activate one. ${spared}` };
  }
  if (isModel(version)) {
    const spared = "Timelines that people have made or approved stay as they are.";
    return {
      on: `It labels the procedure’s cases anew, and their feedback follows. ${spared}`,
      off: `Cases lose its timelines, and the feedback that rests on them, until you activate a version. ${spared}`,
    };
  }
  return {
    on: "The procedure’s videos are scanned again with it.",
    off: "The videos are scanned again, and show no tools until you activate a version.",
  };
}

/** `versions` are of the same model, newest first. */
export function VersionActions({ version, versions }: { version: Version; versions: Version[] }) {
  const { isAdmin } = useSession();
  const navigate = useNavigate();
  const [asked, ask] = useState<Version | "off" | null>(null);
  const close = () => ask(null);
  const earlier = versions.find(({ number, held_back }) => number < version.number && !held_back);
  const effects = effectsOf(version);

  async function activate(chosen: Version) {
    await switchVersion(chosen, "activate");
    if (chosen !== version) await navigate(pathOf(chosen));
  }

  return (
    <>
      {isAdmin && (
        <Button
          component="a"
          href={`/api/v1${pathOf(version)}/export/`}
          download
          variant="default"
          size="xs"
          leftSection={<IconDownload size={14} />}
          title="A zip for another site. It names no case and nobody."
        >
          Export
        </Button>
      )}
      {version.is_active && earlier && (
        <Button variant="default" size="xs" leftSection={<IconArrowBackUp size={14} />} onClick={() => ask(earlier)}>
          Roll back
        </Button>
      )}
      <Button
        variant={version.is_active ? "default" : "filled"}
        size="xs"
        onClick={() => ask(version.is_active ? "off" : version)}
      >
        {version.is_active ? "Switch off" : "Activate"}
      </Button>
      {asked === "off" && (
        <Confirmation
          title={`Switch off version ${version.number}?`}
          verb="Switch off"
          action={() => switchVersion(version, "deactivate")}
          onClose={close}
        >
          {effects.off}
        </Confirmation>
      )}
      {asked && asked !== "off" && (
        <Confirmation
          title={`Activate version ${asked.number}?`}
          verb="Activate"
          color="sea"
          action={() => activate(asked)}
          onClose={close}
        >
          {effects.on}
        </Confirmation>
      )}
    </>
  );
}
