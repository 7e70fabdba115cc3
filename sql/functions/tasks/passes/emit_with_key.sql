-- Emits the event of a step that has a dedupe key, and returns the id of the event that stands.
create or replace function signalbox.emit_with_key(a signalbox.step_action) returns uuid
language plpgsql volatile as $$
declare
    x         record := signalbox.count_descendant(a.execution_id, a.name || ' was not emitted');
    v_timeout text := current_setting('lock_timeout');
    v_id      uuid;
begin
    -- Any transaction may hold the key, for as long as it likes.
    perform set_config('lock_timeout', '20ms', true);
    v_id := signalbox.store_event(a.name, coalesce(a.value, 'null'), null, a.dedupe_key,
                                  coalesce(x.metadata || a.metadata, x.metadata, a.metadata), x.depth + 1, x.engine_born, x.root_id);
    perform set_config('lock_timeout', v_timeout, true);
    return v_id;
end
$$;
