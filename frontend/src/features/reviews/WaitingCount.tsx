import { Badge, VisuallyHidden } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { api, unwrap } from "@/lib/api/client";

/** How many requests are in the user's inbox, if any. */
export function WaitingCount() {
  const { data } = useQuery({
    queryKey: ["reviews-waiting"],
    queryFn: () => unwrap(api.GET("/api/v1/review-requests/waiting/")),
    refetchInterval: 60_000,
  });
  if (!data?.count) return null;
  return (
    <Badge variant="filled" size="sm" radius="xl" ml={6} px={6} pos="relative">
      {data.count}
      <VisuallyHidden> waiting</VisuallyHidden>
    </Badge>
  );
}
