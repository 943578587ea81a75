import { createRoot } from "react-dom/client";
import "./styles/index.css";
import { Playground } from "./playground.tsx";

const root = document.getElementById("root");
if (root) createRoot(root).render(<Playground />);
