import { Anchor, Button, Menu, Text } from "@mantine/core";
import { IconChevronDown } from "@tabler/icons-react";
import { Link, Outlet, ScrollRestoration, useLocation } from "react-router";
import { Logo } from "@/components/Logo";
import { SimulatedMark } from "@/components/Marks";
import { useSignOut } from "@/features/auth/api";
import { useUnsentEdits } from "@/features/editor/use-unsent-edits";
import { NoWorkerAlert } from "@/features/jobs/NoWorkerAlert";
import { WaitingCount } from "@/features/reviews/WaitingCount";
import { useSession } from "@/lib/api/session";
import classes from "./Shell.module.css";

export function Shell() {
  const { id, organization, isAdmin, isStaff } = useSession();
  useUnsentEdits(id);
  const first = useLocation().pathname.split("/")[1] || "cases";
  const section = { models: "procedures", rubrics: "reviews", progress: isStaff ? "cohort" : first }[first] ?? first;
  const links = [
    { name: "Cases", to: "/", shown: true },
    { name: "Progress", to: "/progress", shown: !isStaff },
    { name: "Cohort", to: "/cohort", shown: isStaff },
    { name: "Reviews", to: "/reviews", shown: true },
    { name: "Jobs", to: "/jobs", shown: true },
    { name: "Procedures", to: "/procedures", shown: isStaff },
    { name: "Rooms", to: "/rooms", shown: isAdmin },
    { name: "Settings", to: "/settings", shown: isAdmin },
  ];
  return (
    <>
      <header className={classes.header}>
        <Anchor href="#content" size="sm" className={classes.skip}>
          Skip to the content
        </Anchor>
        <Link to="/" className={classes.home}>
          <Logo />
        </Link>
        <nav className={classes.links}>
          {links
            .filter(({ shown }) => shown)
            .map(({ name, to }) => (
              <Link key={to} to={to} aria-current={name.toLowerCase() === section ? "page" : undefined}>
                <span style={{ whiteSpace: "nowrap" }}>
                  {name}
                  {to === "/reviews" && isStaff && <WaitingCount />}
                </span>
              </Link>
            ))}
        </nav>
        <Text size="sm" c="dimmed" visibleFrom="md" truncate>
          {organization.name}
        </Text>
        {organization.simulated && <SimulatedMark />}
        <UserMenu />
      </header>
      <main id="content">
        <NoWorkerAlert />
        <Outlet />
      </main>
      <ScrollRestoration />
    </>
  );
}

function UserMenu() {
  const { username, person, organization } = useSession();
  const signOut = useSignOut();
  return (
    <Menu position="bottom-end" width={220}>
      <Menu.Target>
        <Button
          variant="subtle"
          color="gray"
          size="compact-sm"
          h={32}
          maw={130}
          rightSection={<IconChevronDown size={14} />}
        >
          <Text span inherit truncate lh="md">
            {username}
          </Text>
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>
          {person.name}
          <br />
          {organization.name}
        </Menu.Label>
        <Menu.Item component={Link} to="/account">
          Account
        </Menu.Item>
        <Menu.Item onClick={() => signOut.mutate()}>Sign out</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
