import { Box, Table } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./Staff.module.css";

interface FigureTableProps {
  label: string;
  /** The first is over the rows' names, and the others over numbers. */
  heads: string[];
  rows: ReactNode[][];
}

export function FigureTable({ label, heads, rows }: FigureTableProps) {
  return (
    <Box className={classes.figures} tabIndex={0} role="group" aria-label={label}>
      <Table
        horizontalSpacing="md"
        verticalSpacing={6}
        highlightOnHover
        aria-label={label}
        data={{ head: heads, body: rows }}
      />
    </Box>
  );
}
