import { Button } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { createBrowserRouter, Navigate, Outlet, type RouteObject } from "react-router";
import { Notice } from "@/components/Notice";
import { NotAllowed, NotFound } from "@/components/Refusals";
import { SignInGate } from "@/features/auth/SignInGate";
import { useSession } from "@/lib/api/session";
import { SETTINGS_TABS } from "./settings-tabs";
import { Shell } from "./Shell";

function ForStaff() {
  return useSession().isStaff ? <Outlet /> : <NotAllowed who="faculty and admins" />;
}

function ForAdmins() {
  return useSession().isAdmin ? <Outlet /> : <NotAllowed who="admins" />;
}

const broken = (
  <Notice
    icon={IconAlertTriangle}
    title="This page stopped working"
    action={<Button onClick={() => window.location.reload()}>Load it again</Button>}
  >
    The connection may have dropped, or Maneuvra was updated while it was open.
  </Notice>
);

const procedurePages = () => import("./routes/ProcedurePages");
const roomPages = () => import("./routes/RoomPages");

const pages: RouteObject[] = [
  { index: true, lazy: { Component: async () => (await import("./routes/CasesPage")).CasesPage } },
  { path: "cases", element: <Navigate to="/" replace /> },
  { path: "cases/new", lazy: { Component: async () => (await import("./routes/NewCasePage")).NewCasePage } },
  { path: "cases/:id", lazy: { Component: async () => (await import("./routes/CasePage")).CasePage } },
  { path: "cases/:id/label", lazy: { Component: async () => (await import("./routes/LabelPage")).LabelPage } },
  {
    path: "cases/:id/steadiness",
    lazy: { Component: async () => (await import("./routes/SteadinessPage")).SteadinessPage },
  },
  {
    path: "cases/:id/clear/:recording",
    lazy: { Component: async () => (await import("./routes/ClearingPage")).ClearingPage },
  },
  { path: "cases/:id/review", lazy: { Component: async () => (await import("./routes/ReviewPage")).ReviewPage } },
  { path: "cases/:id/compare", lazy: { Component: async () => (await import("./routes/ComparePage")).ComparePage } },
  { path: "cases/:id/report", lazy: { Component: async () => (await import("./routes/ReportPage")).ReportPage } },
  { path: "reviews", lazy: { Component: async () => (await import("./routes/InboxPage")).InboxPage } },
  { path: "progress", lazy: { Component: async () => (await import("./routes/ProgressPage")).ProgressPage } },
  { path: "jobs", lazy: { Component: async () => (await import("@/features/jobs/JobBrowser")).JobBrowser } },
  { path: "account", lazy: { Component: async () => (await import("@/features/account/Account")).Account } },
  {
    Component: ForStaff,
    children: [
      { path: "cohort", lazy: { Component: async () => (await import("./routes/CohortPage")).CohortPage } },
      { path: "rubrics", lazy: { Component: async () => (await import("./routes/RubricsPage")).RubricsPage } },
      { path: "detectors/:id", lazy: { Component: async () => (await import("./routes/ModelPage")).DetectorPage } },
      { path: "models/:id", lazy: { Component: async () => (await import("./routes/ModelPage")).ModelPage } },
      {
        path: "cases/:id/agreement",
        lazy: { Component: async () => (await import("./routes/AgreementPage")).AgreementPage },
      },
      { path: "procedures", lazy: { Component: async () => (await procedurePages()).ProceduresPage } },
      { path: "procedures/:id", lazy: { Component: async () => (await procedurePages()).ProcedurePage } },
    ],
  },
  {
    Component: ForAdmins,
    children: [
      { path: "people", element: <Navigate to="/settings/people" replace /> },
      {
        path: "settings",
        lazy: { Component: async () => (await import("./routes/SettingsPages")).SettingsPages },
        children: [
          { index: true, element: <Navigate to="people" replace /> },
          ...SETTINGS_TABS.map(({ path, load }) => ({ path: `${path}/*`, lazy: { Component: load } })),
        ],
      },
      { path: "rooms", lazy: { Component: async () => (await roomPages()).RoomsPage } },
      { path: "rooms/:id", lazy: { Component: async () => (await roomPages()).RoomPage } },
      { path: "rooms/:id/cameras/:camera", lazy: { Component: async () => (await roomPages()).CameraPage } },
      { path: "procedures/new", lazy: { Component: async () => (await procedurePages()).NewProcedurePage } },
      { path: "procedures/:id/edit", lazy: { Component: async () => (await procedurePages()).EditProcedurePage } },
    ],
  },
  {
    path: "*",
    element: <NotFound title="There is no such page">Check the address, or start from the cases.</NotFound>,
  },
];

export const router = createBrowserRouter([
  {
    element: (
      <SignInGate>
        <Shell />
      </SignInGate>
    ),
    errorElement: broken,
    children: [{ errorElement: broken, hydrateFallbackElement: <></>, children: pages }],
  },
]);
