import { closestCenter, DndContext, KeyboardSensor, PointerSensor, useSensor, useSensors } from "@dnd-kit/core";
import { arrayMove, SortableContext, sortableKeyboardCoordinates, useSortable, verticalListSortingStrategy } from "@dnd-kit/sortable";
import { CSS } from "@dnd-kit/utilities";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { showResult } from "../result.js";

/** @param {{id: string}} props */
function Card({ id }) {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id });
  const style = { width: 260, margin: 6, padding: 12, border: "1px solid #bbb", transform: CSS.Transform.toString(transform), transition };
  return <div ref={setNodeRef} style={style} {...attributes} {...listeners}>{id}</div>;
}

function Cards() {
  const [cards, setCards] = useState(["Plan", "Build", "Test", "Ship"]);
  const sensors = useSensors(
    useSensor(PointerSensor, { activationConstraint: { distance: 8 } }),
    useSensor(KeyboardSensor, { coordinateGetter: sortableKeyboardCoordinates }),
  );

  /** @param {import("@dnd-kit/core").DragEndEvent} event */
  function drop({ active, over }) {
    if (!over) return;
    const moved = arrayMove(cards, cards.indexOf(active.id), cards.indexOf(over.id));
    setCards(moved);
    showResult(moved.join(" "));
  }

  return (
    <DndContext sensors={sensors} collisionDetection={closestCenter} onDragEnd={drop}>
      <SortableContext items={cards} strategy={verticalListSortingStrategy}>
        {cards.map((id) => <Card key={id} id={id} />)}
      </SortableContext>
    </DndContext>
  );
}

createRoot(document.getElementById("root")).render(<Cards />);
