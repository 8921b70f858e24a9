import "@xyflow/react/dist/base.css";
import {
  Background,
  type Edge,
  Handle,
  type Node,
  type NodeProps,
  Panel,
  Position,
  ReactFlow,
  useReactFlow,
} from "@xyflow/react";
import { Maximize, ZoomIn, ZoomOut } from "lucide-react";
import { useMemo } from "react";
import { Button } from "../ui/Button";
import { type Column, type Graph, graphOf, type Stop, type Traced } from "./graph";
import { StopCard } from "./Stops";
import { useWords } from "./words";

type StopNode = Node<{ stop: Stop }, "stop">;
type HeadingNode = Node<{ column: Column }, "heading">;

const WIDTH = 224;
const COLUMN_GAP = 64;
const ROW_GAP = 16;
const HEADING = 32;
const MARGIN = 24;
/** Room for the direct paths to pass above the texts that were built on a memory. */
const BUILT_DROP = 84;
const HEIGHTS: Record<Stop["kind"], number> = {
  source: 100,
  row: 80,
  revision: 100,
  text: 100,
  session: 88,
  more: 36,
  earlierSessions: 36,
  byHand: 56,
  notSent: 56,
};

function layOut({ columns, paths }: Graph) {
  const nodes: (StopNode | HeadingNode)[] = [];
  const filled = (Object.keys(columns) as Column[]).filter((column) => columns[column].size);
  let height = 0;
  for (const [position, column] of filled.entries()) {
    const x = position * (WIDTH + COLUMN_GAP);
    let y = HEADING + (column === "built" ? BUILT_DROP : 0);
    nodes.push({ id: column, type: "heading", data: { column }, position: { x, y: 0 }, width: WIDTH, height: HEADING });
    for (const [id, stop] of columns[column]) {
      nodes.push({ id, type: "stop", data: { stop }, position: { x, y }, width: WIDTH, height: HEIGHTS[stop.kind] });
      height = Math.max(height, y + HEIGHTS[stop.kind]);
      y += HEIGHTS[stop.kind] + ROW_GAP * (column === "subject" ? 2 : 1);
    }
  }
  const edges = paths.map(({ from, to, look }): Edge => {
    const [sourceHandle, targetHandle] = look === "revised" ? ["bottom", "top"] : ["right", "left"];
    return {
      id: `${from} to ${to}`,
      source: from,
      target: to,
      sourceHandle,
      targetHandle,
      className: look,
      domAttributes: { "aria-hidden": true },
    };
  });
  return { nodes, edges, height, width: filled.length * (WIDTH + COLUMN_GAP) - COLUMN_GAP };
}

function StopView({ data }: NodeProps<StopNode>) {
  return (
    <>
      <Handle id="left" type="target" position={Position.Left} isConnectable={false} />
      <Handle id="top" type="target" position={Position.Top} isConnectable={false} />
      <StopCard stop={data.stop} />
      <Handle id="right" type="source" position={Position.Right} isConnectable={false} />
      <Handle id="bottom" type="source" position={Position.Bottom} isConnectable={false} />
    </>
  );
}

function HeadingView({ data }: NodeProps<HeadingNode>) {
  return <span className="column-heading">{useWords().columns[data.column]}</span>;
}

const NODE_TYPES = { stop: StopView, heading: HeadingView };
const FIT = { padding: `${MARGIN}px`, maxZoom: 1 } as const;

function Zoom() {
  const words = useWords();
  const flow = useReactFlow();
  return (
    <Panel position="bottom-left" className="card zoom">
      <Button icon={ZoomIn} label={words.zoomIn} onClick={() => flow.zoomIn()} />
      <Button icon={ZoomOut} label={words.zoomOut} onClick={() => flow.zoomOut()} />
      <Button icon={Maximize} label={words.fit} onClick={() => flow.fitView(FIT)} />
    </Panel>
  );
}

export function Picture({ traced }: { traced: Traced }) {
  const words = useWords();
  const { nodes, edges, height, width } = useMemo(() => layOut(graphOf(traced)), [traced]);
  // On a phone, fitting would make it too small to read, so it starts at its sources and is dragged along.
  const fits = innerWidth > width * 0.7;
  return (
    <figure
      className="card picture"
      style={{ height: Math.max(280, height + 2 * MARGIN + 16) }}
      aria-label={words.picture}
    >
      <ReactFlow
        key={`${width} ${height}`}
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        fitView={fits}
        fitViewOptions={FIT}
        defaultViewport={{ x: 14, y: MARGIN, zoom: 0.9 }}
        minZoom={0.25}
        maxZoom={1.5}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        zoomOnScroll={false}
        preventScrolling={false}
      >
        <Background gap={18} />
        <Zoom />
      </ReactFlow>
    </figure>
  );
}
