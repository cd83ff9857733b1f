const domNode = document.getElementById("swagger");

// Left to itself, Swagger UI would send the schema's address to a validator on another host.
window.SwaggerUIBundle({ domNode, url: domNode.dataset.url, validatorUrl: null });
