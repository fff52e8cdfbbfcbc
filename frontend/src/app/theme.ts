import { createTheme, type CSSVariablesResolver } from "@mantine/core";

const fontFamily = "Inter, system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif";

// Components are named by string, so that the theme does not pull them into the first load.
export const theme = createTheme({
  fontFamily,
  primaryColor: "sea",
  primaryShade: { light: 7, dark: 7 },
  defaultRadius: "6px",
  cursorType: "pointer",
  respectReducedMotion: true,
  fontSizes: { xs: "0.75rem", sm: "0.84375rem", md: "0.9375rem" },
  headings: {
    fontFamily,
    fontWeight: "600",
    sizes: {
      h1: { fontSize: "1.25rem", lineHeight: "1.4" },
      h2: { fontSize: "0.9375rem", lineHeight: "1.4" },
      h3: { fontSize: "0.84375rem", lineHeight: "1.4" },
    },
  },
  // prettier-ignore
  colors: {
    sea: ["#eaf7f8", "#d7eef0", "#addee2", "#7fcdd4", "#57bcc6", "#33a6b1", "#1a8e99", "#0d7680", "#0a626b", "#074e55"],
    gray: ["#f6f8f9", "#eef1f3", "#e3e8eb", "#d9dfe3", "#c8d0d6", "#9aa5ae", "#66727d", "#47525c", "#313a42", "#1b2329"],
    dark: ["#dde3e8", "#bcc5cd", "#97a3ae", "#6b7782", "#3b454e", "#2f383f", "#252c33", "#1b2126", "#13181c", "#0d1114"],
  },
  components: {
    Alert: { styles: { wrapper: { alignItems: "center" } } },
    Badge: { defaultProps: { variant: "light", radius: "sm", tt: "none", fw: 600, lts: 0, flex: "none" } },
    Button: { defaultProps: { fw: 550 } },
    Menu: { defaultProps: { shadow: "md", withInitialFocusPlaceholder: false } },
    Paper: { defaultProps: { radius: "md" } },
  },
});

export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    "--mantine-color-text": "var(--mantine-color-gray-9)",
    "--mantine-color-dimmed": "#5c6873",
    "--mantine-color-placeholder": "#737f8a",
    "--mantine-color-error": "var(--mantine-color-red-9)",
    "--mantine-color-yellow-light-color": "#7a4f00",
    "--mantine-color-green-light-color": "#1e6b2e",
    "--mantine-color-grape-light": "#f5e9fa",
    "--mantine-color-green-light": "#e3f4e6",
    "--mantine-color-yellow-light": "#fdf3d7",
    "--desk": "var(--mantine-color-gray-0)",
    "--well": "var(--mantine-color-gray-1)",
    "--hairline": "var(--mantine-color-gray-3)",
  },
  dark: {
    "--mantine-color-placeholder": "#87939e",
    "--mantine-color-error": "var(--mantine-color-red-4)",
    "--mantine-color-gray-light": "var(--mantine-color-dark-5)",
    "--mantine-color-gray-light-hover": "var(--mantine-color-dark-5)",
    "--mantine-color-gray-light-color": "var(--mantine-color-dark-0)",
    "--mantine-color-grape-light": "#382443",
    "--mantine-color-yellow-light": "#3b3015",
    "--desk": "var(--mantine-color-dark-8)",
    "--well": "var(--mantine-color-dark-6)",
    "--hairline": "var(--mantine-color-dark-5)",
  },
});
