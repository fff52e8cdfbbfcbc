import { keepPreviousData, useInfiniteQuery, useMutation, useQuery } from "@tanstack/react-query";
import { allRows, api, byId, unwrap } from "@/lib/api/client";
import { useSession } from "@/lib/api/session";
import type { Editor } from "./editor";
import { SharedDraft } from "./shared-draft";

const REVISIONS_PAGE = 30;

/** Opened once. From then on the draft keeps itself up to date. */
export function useDraft(kase: string, track: string) {
  const member = useSession().id;
  return useQuery({
    queryKey: ["draft", member, kase, track],
    async queryFn() {
      const { id } = await unwrap(api.POST("/api/v1/drafts/", { body: { case: kase, track } }));
      const draft = new SharedDraft(id, member);
      await draft.sync();
      return draft;
    },
    staleTime: "static",
    gcTime: 0,
  });
}

/** `latest` is the draft's revision. */
export function useRevisions(id: string, latest: number) {
  return useInfiniteQuery({
    queryKey: ["revisions", id, latest],
    queryFn: ({ pageParam: offset }) =>
      unwrap(
        api.GET("/api/v1/drafts/{id}/revisions/", {
          params: { path: { id }, query: { offset, limit: REVISIONS_PAGE } },
        }),
      ),
    initialPageParam: 0,
    getNextPageParam: ({ next }, pages) => (next ? pages.length * REVISIONS_PAGE : undefined),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

export function usePreview(id: string, revision: number | null) {
  return useQuery({
    queryKey: ["revision", id, revision],
    queryFn: () =>
      unwrap(api.GET("/api/v1/drafts/{id}/preview/", { params: { path: { id }, query: { revision: revision! } } })),
    enabled: revision !== null,
  });
}

/** All of a track's timelines, current or not. */
export function useTimelines(kase: string, track: string) {
  return useQuery({
    queryKey: ["timelines", kase, track],
    queryFn: () =>
      allRows((paging) => api.GET("/api/v1/timelines/", { params: { query: { case: kase, track, ...paging } } })),
  });
}

/** Puts a revision, a timeline or nothing in place of the draft's segments, once the edits to those are saved. */
export function useReplacement(editor: Editor) {
  const { draft } = editor;
  return useMutation({
    async mutationFn(source: { revision: number } | { timeline: string | null }) {
      editor.stop();
      await draft.sync();
      await ("revision" in source
        ? unwrap(api.POST("/api/v1/drafts/{id}/restore/", { ...byId(draft.id), body: source }))
        : unwrap(api.POST("/api/v1/drafts/{id}/restart/", { ...byId(draft.id), body: source })));
      await draft.sync();
      editor.reset();
    },
  });
}

/** Vouches for the draft as it was on screen when `seen` was taken. */
export function useApproval(draft: SharedDraft) {
  return useMutation({
    async mutationFn(seen: number) {
      const body = { revision: seen };
      return unwrap(api.POST("/api/v1/drafts/{id}/approve/", { ...byId(draft.id), body }));
    },
    onSettled: () => draft.sync().catch(() => undefined),
    meta: { showsError: true },
  });
}
