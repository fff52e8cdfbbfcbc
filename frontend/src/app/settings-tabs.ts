import type { ComponentType } from "react";

interface SettingsTab {
  /** Its address is /settings/PATH. */
  path: string;
  name: string;
  load: () => Promise<ComponentType>;
}

export const SETTINGS_TABS: SettingsTab[] = [
  { path: "people", name: "People", load: async () => (await import("@/features/people/People")).People },
  {
    path: "service-accounts",
    name: "Service accounts",
    load: async () => (await import("@/features/people/ServiceAccounts")).ServiceAccounts,
  },
  { path: "webhooks", name: "Webhooks", load: async () => (await import("@/features/webhooks/Webhooks")).Webhooks },
  { path: "audit", name: "Audit log", load: async () => (await import("@/features/audit/AuditLog")).AuditLog },
];
