-- An event as templates see it.
create or replace function signalbox.event_scope(e signalbox.event_log) returns jsonb
language sql stable as $$
    select jsonb_build_object('id', e.id, 'name', e.name, 'payload', e.payload, 'metadata', e.metadata, 'emitted_at', e.emitted_at)
$$;
