-- Emits signalbox.channel.test with one effect on the channel, and returns that effect's key.
create or replace function signalbox.send_test_message(p_channel text, p_text text default null, p_by text default null)
returns text
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_now        timestamptz := signalbox.now();
    v_channel_id integer;
    v_by         text;
    v_event_id   uuid;
    v_key        text;
begin
    perform signalbox.keep_definitions(), signalbox.check_payload(to_jsonb(p_text), 'the message');
    v_channel_id := signalbox.channel_id(p_channel);
    v_by := signalbox.audit(p_by, 'send_test_message', p_channel, null);
    v_event_id := signalbox.emit_engine_event('signalbox.channel.test', jsonb_build_object('channel', p_channel, 'by', v_by));
    v_key := signalbox.build_effect_key(v_event_id, p_channel);
    insert into signalbox.effect_ledger (created_at, due_at, channel_id, event_id, engine_born, effect_key, message)
    values (v_now, v_now, v_channel_id, v_event_id, true, v_key,
            coalesce(nullif(p_text, ''), format('A test message from Signalbox on %s, sent by %s.', p_channel, v_by)));
    return v_key;
end
$$;
