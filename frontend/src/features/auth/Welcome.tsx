import { Button, PasswordInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Form } from "@/components/Form";
import { Loaded, Loading } from "@/components/Loaded";
import { api, unwrap } from "@/lib/api/client";
import type { Link } from "@/lib/api/schema";
import { useWaysIn } from "./api";
import { Doorway } from "./Doorway";
import { ProviderButton } from "./ProviderButton";

const home = (
  <Button component="a" href="/" variant="default">
    Go to Maneuvra
  </Button>
);

/** Where an invitation, a reset or the confirmation of an address leads. Opening it uses nothing up. */
export function Welcome({ secret }: { secret: string }) {
  const { data: link, error } = useQuery({
    queryKey: ["link"],
    queryFn: () => unwrap(api.POST("/api/v1/sign-in/link/", { body: { secret: secret || "none" } })),
    staleTime: "static",
    gcTime: 0,
  });
  if (link?.purpose === "email") return <ConfirmAddress link={link} secret={secret} />;
  if (link) return <ChooseWayIn link={link} secret={secret} />;
  return (
    <Doorway title={error ? "This link did not work" : "Welcome"} summary={error?.message}>
      {error ? home : <Loading flush />}
    </Doorway>
  );
}

function ChooseWayIn({ link, secret }: { link: Link; secret: string }) {
  const query = useWaysIn();
  const form = useForm({ initialValues: { password: "" } });
  return (
    <Doorway
      title={link.purpose === "invitation" ? "Welcome" : "Get back in"}
      summary={
        <>
          Your user name in {link.organization} is <b>{link.username}</b>.
        </>
      }
    >
      <Loaded query={query}>
        {(ways) => (
          <>
            <ProviderButton ways={ways} secret={secret} />
            {ways.passwords && (
              <Form
                form={form}
                save={(body) => unwrap(api.POST("/api/v1/sign-in/link/password/", { body: { ...body, secret } }))}
                onSaved={() => window.location.replace("/")}
                submitLabel="Save and sign in"
                leavesPage
                wide
              >
                <input hidden readOnly autoComplete="username" value={link.username} />
                <PasswordInput
                  label="Choose a password"
                  description="At least 10 characters."
                  autoComplete="new-password"
                  autoFocus
                  required
                  {...form.getInputProps("password")}
                />
              </Form>
            )}
          </>
        )}
      </Loaded>
    </Doorway>
  );
}

function ConfirmAddress({ link, secret }: { link: Link; secret: string }) {
  const confirming = useMutation({
    mutationFn: () => unwrap(api.POST("/api/v1/sign-in/link/email/", { body: { secret } })),
  });
  if (confirming.isSuccess) return <Doorway title="Your address is confirmed">{home}</Doorway>;
  return (
    <Doorway title="Confirm your address" summary={`It can then be used to get back in as ${link.username}.`}>
      <Button loading={confirming.isPending} onClick={() => confirming.mutate()}>
        Confirm
      </Button>
    </Doorway>
  );
}
