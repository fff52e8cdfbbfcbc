/** What the procedure editor asks of the server. */
import { useQuery } from "@tanstack/react-query";
import { api, byId, unwrap } from "@/lib/api/client";

export function useProcedureOptions() {
  return useQuery({
    queryKey: ["procedure options"],
    queryFn: () => unwrap(api.GET("/api/v1/procedures/templates/")),
    staleTime: "static",
  });
}

/** The number of cases that have each label in use, by its id. */
export function useLabelsInUse(procedure: string | undefined) {
  return useQuery({
    queryKey: ["labels in use", procedure],
    async queryFn() {
      const uses = procedure ? await unwrap(api.GET("/api/v1/procedures/{id}/labels-in-use/", byId(procedure))) : [];
      return new Map(uses.map(({ id, cases }) => [id, cases]));
    },
  });
}

export function readProcedure(id: string) {
  return unwrap(api.GET("/api/v1/procedures/{id}/", byId(id)));
}
