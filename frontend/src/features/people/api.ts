import { useQuery } from "@tanstack/react-query";
import { allRows, api, byId, unwrap } from "@/lib/api/client";
import type { Member, MemberRequest, PersonRequest } from "@/lib/api/schema";

export function useMembers() {
  return useQuery({
    queryKey: ["members"],
    queryFn: () => allRows((query) => api.GET("/api/v1/members/", { params: { query } })),
  });
}

export function savePerson(id: string | undefined, body: PersonRequest) {
  return unwrap(id ? api.PATCH("/api/v1/people/{id}/", { ...byId(id), body }) : api.POST("/api/v1/people/", { body }));
}

/** An empty password changes nothing. */
export function saveLogin(member: Member | undefined, body: MemberRequest) {
  const changes = { ...body, password: body.password || undefined };
  if (!member) return unwrap(api.POST("/api/v1/members/", { body: changes }));
  return unwrap(api.PATCH("/api/v1/members/{id}/", { ...byId(member.id), body: changes }));
}

export function resetSecondFactor(id: string) {
  return unwrap(api.DELETE("/api/v1/members/{id}/second-factor/", byId(id)));
}

export function deletePerson(id: string) {
  return unwrap(api.DELETE("/api/v1/people/{id}/", byId(id)));
}
