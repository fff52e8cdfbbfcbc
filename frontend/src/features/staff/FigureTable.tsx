import { Box, Table } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./Staff.module.css";

const COLUMN = 170; // pixels; numbers that lie further apart are hard to read across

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
        maw={heads.length * COLUMN}
        aria-label={label}
        data={{ head: heads, body: rows }}
      />
    </Box>
  );
}
