-- Authentic deliveries that could not become events, as they came.
create or replace view signalbox.quarantine as
select id, source, reason, size, received_at, headers, body from signalbox.quarantined_deliveries;
