// A link holds only the filters that are on.
document.querySelector("#filters")?.addEventListener("formdata", ({ formData }) => {
  for (const [name, text] of [...formData]) if (!text) formData.delete(name);
});
