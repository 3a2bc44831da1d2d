import { createRoot } from "react-dom/client";
import { Catalogue } from "./catalogue.jsx";
import { Report } from "./report.jsx";
import { Tasks } from "./tasks.jsx";

const Page = { "/tasks": Tasks, "/report": Report, "/catalogue": Catalogue }[location.pathname];

createRoot(document.getElementById("root")).render(<Page />);
