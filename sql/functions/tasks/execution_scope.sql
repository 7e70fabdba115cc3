-- What templates see of an execution before its first step.
create or replace function signalbox.execution_scope(x signalbox.execution_log) returns jsonb
language sql stable as $$
    select jsonb_build_object('event', coalesce((select signalbox.event_scope(e) from signalbox.event_log e where id = x.event_id),
                                                jsonb_build_object('payload', x.input, 'metadata', x.metadata)))
$$;
