-- Stores one event and queues it, or records a dedupe hit. Returns the id of the event that stands.
create or replace function signalbox.store_event(
    p_name text, p_payload jsonb, p_id uuid, p_dedupe_key text, p_metadata jsonb, p_depth integer, p_engine_born boolean,
    p_root_id uuid default null)
returns uuid
language plpgsql volatile as $$
declare
    v_now   timestamptz := signalbox.now();
    v_id    uuid := coalesce(p_id, signalbox.new_id(v_now));
    v_hash  uuid := signalbox.key_hash(p_dedupe_key);
    v_batch bigint := nextval('signalbox.event_batches');
    -- An assignment is evaluated in place. PERFORM would start a query, and this is the hottest path.
    v_void  text := signalbox.check_emit(p_name, p_payload, p_dedupe_key, p_metadata);
    v_first uuid;
begin
    -- A second round is needed only if maintenance frees the key between the two statements.
    loop
        insert into signalbox.event_log (emitted_at, seq, id, key_hash, depth, engine_born, name, dedupe_key, payload, metadata, root_id)
        values (v_now, v_batch, v_id, v_hash, p_depth, p_engine_born, p_name, p_dedupe_key, p_payload, p_metadata, p_root_id)
        on conflict do nothing;
        if found then
            insert into signalbox.internal_queue values (v_now, v_batch, 1, p_name);
            v_void := signalbox.wake_workers('events');
            return v_id;
        end if;
        v_first := (signalbox.record_repeats(p_name, array[v_id], array[p_dedupe_key], array[p_payload], p_id is not null))[1];
        if v_first is not null then
            return v_first;
        end if;
    end loop;
end
$$;
