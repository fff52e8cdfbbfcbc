import { Tabs } from "@mantine/core";
import { Outlet, useLocation, useNavigate } from "react-router";
import { SETTINGS_TABS } from "../settings-tabs";

/** The frame of the admins' screens. */
export function SettingsPages() {
  const shown = useLocation().pathname.split("/")[2] || "people";
  const navigate = useNavigate();
  return (
    <Tabs value={shown} onChange={(path) => void navigate(`/settings/${path}`)}>
      <Tabs.List aria-label="Settings" maw={1200} mx="auto" mt={6} px={{ base: 0, sm: "xs" }}>
        {SETTINGS_TABS.map(({ path, name }) => (
          <Tabs.Tab key={path} value={path} px="xs">
            {name}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel value={shown}>
        <Outlet />
      </Tabs.Panel>
    </Tabs>
  );
}
