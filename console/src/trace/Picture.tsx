import "@xyflow/react/dist/base.css";
import {
  Background,
  BaseEdge,
  type EdgeProps,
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
import { useScreenAtLeast } from "../ui/hooks";
import { type Column, type Graph, graphOf, type Stop, type Traced } from "./graph";
import { StopCard } from "./Stops";
import { useWords } from "./words";

type StopNode = Node<{ stop: Stop }, "stop">;
type HeadingNode = Node<{ column: Column }, "heading">;

const WIDTH = 224;
const COLUMN_GAP = 40;
const ROW_GAP = 16;
const HEADING = 32;
const MARGIN = 24;
const HEIGHTS: Record<Stop["kind"], number> = {
  source: 100,
  row: 80,
  revision: 100,
  text: 100,
  session: 100,
  reply: 100,
  everyReply: 36,
  more: 36,
  earlierSessions: 36,
  byHand: 56,
  notSent: 56,
};

function filledColumns(columns: Graph["columns"]): Column[] {
  return (Object.keys(columns) as Column[]).filter((column) => columns[column].size);
}

function layOut({ columns, paths }: Graph) {
  const nodes: (StopNode | HeadingNode)[] = [];
  const filled = filledColumns(columns);
  // Texts that were built on a memory start below its last revision's middle, so that direct paths pass above them.
  const builtDrop = columns.subject.size * (HEIGHTS.revision + 2 * ROW_GAP) - HEIGHTS.revision / 2;
  let height = 0;
  for (const [position, column] of filled.entries()) {
    const x = position * (WIDTH + COLUMN_GAP);
    let y = HEADING + (column === "built" ? builtDrop : 0);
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
      type: look === "revised" ? "straight" : "path",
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

/** Level until the gap before its target, and only there does it bend. */
function PathView({ sourceX, sourceY, targetX, targetY }: EdgeProps) {
  const [start, middle] = [targetX - COLUMN_GAP, targetX - COLUMN_GAP / 2];
  const bend = `C ${middle},${sourceY} ${middle},${targetY} ${targetX},${targetY}`;
  return <BaseEdge path={`M ${sourceX},${sourceY} H ${start} ${bend}`} />;
}

const EDGE_TYPES = { path: PathView };
const NODE_TYPES = { stop: StopView, heading: HeadingView };
const FIT = { padding: `${MARGIN}px`, maxZoom: 1 } as const;

function Zoom() {
  const words = useWords();
  const flow = useReactFlow();
  return (
    <Panel position="bottom-left" className="card zoom" data-repeatable>
      <Button icon={ZoomIn} label={words.zoomIn} onClick={() => flow.zoomIn()} />
      <Button icon={ZoomOut} label={words.zoomOut} onClick={() => flow.zoomOut()} />
      <Button icon={Maximize} label={words.fit} onClick={() => flow.fitView(FIT)} />
    </Panel>
  );
}

function Drawing({ graph }: { graph: Graph }) {
  const words = useWords();
  const { nodes, edges, height, width } = useMemo(() => layOut(graph), [graph]);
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
        edgeTypes={EDGE_TYPES}
        nodeTypes={NODE_TYPES}
        fitView
        fitViewOptions={FIT}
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

/** The same stops from top to bottom, for a screen on which the drawing would be too small to read. */
function Steps({ graph: { columns } }: { graph: Graph }) {
  const words = useWords();
  return (
    <ol className="card padded steps" aria-label={words.picture}>
      {filledColumns(columns).map((column) => (
        <li key={column}>
          <span className="column-heading">{words.columns[column]}</span>
          {[...columns[column]].map(([id, stop]) => (
            <StopCard key={id} stop={stop} />
          ))}
        </li>
      ))}
    </ol>
  );
}

export function Picture({ traced }: { traced: Traced }) {
  const graph = useMemo(() => graphOf(traced), [traced]);
  return useScreenAtLeast(1100) ? <Drawing graph={graph} /> : <Steps graph={graph} />;
}
