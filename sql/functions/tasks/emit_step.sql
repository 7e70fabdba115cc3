-- Emits an event and records the step in one transaction, so that no retry emits it again. The event
-- gets the execution's metadata, with p_metadata laid over it. Returns the event's id as JSON.
create or replace function signalbox.emit_step(
    p_execution_id uuid, p_token bigint, p_step text, p_name text, p_payload jsonb, p_dedupe_key text, p_metadata jsonb)
returns jsonb
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_done       jsonb;
    v_execution  record;
    v_id         uuid;
begin
    perform signalbox.hold_job(p_execution_id, p_token);
    v_done := signalbox.step_result(p_execution_id, p_step);
    if v_done is not null then
        return v_done;
    end if;

    v_execution := signalbox.count_descendant(p_execution_id, p_name || ' was not emitted');
    -- Any transaction may hold the key, for as long as it likes.
    perform set_config('lock_timeout', '20ms', true);
    v_id := signalbox.store_event(
        p_name, p_payload, null, p_dedupe_key, coalesce(v_execution.metadata || p_metadata, v_execution.metadata, p_metadata),
        v_execution.depth + 1, v_execution.engine_born, v_execution.root_id);
    perform set_config('lock_timeout', '1s', true);

    return signalbox.record_step(p_execution_id, p_token, p_step, 'emit', to_jsonb(v_id));
end
$$;
