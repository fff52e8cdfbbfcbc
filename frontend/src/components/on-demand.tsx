import { type ComponentType, lazy, Suspense } from "react";

/** A component whose code is fetched when it is first shown, which keeps it out of the page's first load. */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const Loaded = lazy(async () => ({ default: await load() }));
  return function OnDemand(props) {
    return (
      <Suspense>
        <Loaded {...props} />
      </Suspense>
    );
  };
}
