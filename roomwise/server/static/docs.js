// With no validatorUrl, Swagger UI sends the document to no other host.
SwaggerUIBundle({ url: "/api/v1/openapi.json", dom_id: "#docs", validatorUrl: null, deepLinking: true });
