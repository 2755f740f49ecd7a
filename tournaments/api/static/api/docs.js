const domNode = document.getElementById("reference");

// Left to itself it would ask a validator on another host.
SwaggerUIBundle({ domNode, url: domNode.dataset.schema, validatorUrl: null, deepLinking: true });
