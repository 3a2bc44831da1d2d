import { Form, Select } from "antd";
import { createRoot } from "react-dom/client";
import { showResult } from "../result.js";

const rooms = Array.from({ length: 300 }, (_, i) => ({ value: `r${i + 1}`, label: `Room ${i + 1}`, disabled: i === 12 }));

function Booking() {
  return (
    <Form layout="vertical" initialValues={{ spare: "r150", rooms: ["r2"] }} onValuesChange={(changed) => showResult(JSON.stringify(changed))}>
      <Form.Item label="Main room" name="room"><Select options={rooms} /></Form.Item>
      <Form.Item label="Spare room" name="spare"><Select options={rooms} showSearch={{ optionFilterProp: "label" }} /></Form.Item>
      <Form.Item label="Breakout rooms" name="rooms"><Select options={rooms} mode="multiple" /></Form.Item>
    </Form>
  );
}

createRoot(document.querySelector("#root")).render(<Booking />);
