import { Alert, Anchor, SimpleGrid, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { SimulatedMark } from "@/components/Marks";
import { Page } from "@/components/Page";
import { useProcedures } from "@/lib/api/directory";
import type { VersionComparison } from "@/lib/api/schema";
import { describeVersion, isModel, isOnline, type Version } from "@/lib/api/versions";
import { Comparison } from "./Comparison";
import { Coverage } from "./Coverage";
import { Panel } from "./Panel";
import { VersionActions } from "./VersionActions";
import { StateMark, VersionList } from "./VersionList";

interface VersionFrameProps {
  name: string;
  version: Version;
  /** Of the same model, newest first. */
  versions: Version[] | undefined;
  scores: ReactNode;
  comparison: VersionComparison | null | undefined;
  children: ReactNode;
}

/** What the pages of a model and of a detector share. */
export function VersionFrame({ name, version, versions = [version], scores, comparison, children }: VersionFrameProps) {
  const procedure = useProcedures().data?.find(({ id }) => id === version.procedure);
  const summary = (
    <>
      <Anchor component={Link} to={`/procedures/${version.procedure}`} inherit fw={550}>
        {procedure?.name ?? "Its procedure"}
      </Anchor>{" "}
      · {describeVersion(version)}
    </>
  );
  const marks = (
    <>
      <StateMark version={version} />
      {version.simulated && <SimulatedMark />}
    </>
  );
  return (
    <Page
      title={`${name}, version ${version.number}`}
      marks={marks}
      summary={summary}
      actions={<VersionActions version={version} versions={versions} />}
      width={960}
    >
      <Stack gap="sm">
        {version.held_back && (
          <Alert color="yellow" py="xs">
            This version was not activated. {version.held_back} Check the labels that it learnt from and train again, or
            activate it all the same.
          </Alert>
        )}
        {isModel(version) && version.is_second_choice && (
          <Alert color="gray" py="xs">
            The track’s other model scores clearly better, so this one labels only the cases that the other cannot.
          </Alert>
        )}
        <SimpleGrid cols={{ base: 1, sm: comparison ? 2 : 1 }} spacing="sm">
          <Panel title="Scores">{scores}</Panel>
          {comparison && <Comparison version={version} comparison={comparison} />}
        </SimpleGrid>
        {version.is_active && !isOnline(version) && <Coverage version={version} />}
        {children}
        <VersionList versions={versions} shown={version} />
      </Stack>
    </Page>
  );
}
