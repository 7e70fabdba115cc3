-- The key of the alert that an event opens or resolves under these terms. Null if it has no value, as nothing could resolve it.
create or replace function signalbox.alert_key(t signalbox.alert_terms, e signalbox.event_log) returns uuid
language sql stable as $$
    select signalbox.key_hash(t.id || ':' || signalbox.filled_key(t.key, jsonb_build_object('event', signalbox.event_scope(e))))
$$;
