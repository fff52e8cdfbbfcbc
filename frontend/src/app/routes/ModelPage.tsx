import type { UseQueryResult } from "@tanstack/react-query";
import type { ComponentType } from "react";
import { useParams } from "react-router";
import { Loaded } from "@/components/Loaded";
import { NotFound } from "@/components/Refusals";
import { useDetector, useModel } from "@/features/models/api";
import { DetectorDetails, ModelDetails } from "@/features/models/VersionDetails";
import { ApiError } from "@/lib/api/client";
import type { Version } from "@/lib/api/versions";

export const ModelPage = () => <Found query={useModel(useParams().id!)} view={ModelDetails} />;
export const DetectorPage = () => <Found query={useDetector(useParams().id!)} view={DetectorDetails} />;

interface FoundProps<Kind> {
  query: UseQueryResult<Kind>;
  view: ComponentType<{ version: Kind }>;
}

function Found<Kind extends Version>({ query, view: View }: FoundProps<Kind>) {
  if (query.error instanceof ApiError && query.error.status === 404) {
    return <NotFound title="There is no such model">Each procedure’s page leads to its models.</NotFound>;
  }
  return <Loaded query={query}>{(version) => <View key={version.id} version={version} />}</Loaded>;
}
