-- Emits signalbox.channel.test with one effect on the channel, and returns that effect's key.
create or replace function signalbox.send_test_message(p_channel text, p_text text default null, p_by text default null)
returns text
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_test signalbox.wanted_effect;
    v_by   text;
begin
    perform signalbox.keep_definitions(), signalbox.check_payload(to_jsonb(p_text), 'the message');
    v_test.channel_id := signalbox.channel_id(p_channel);
    v_by := signalbox.audit(p_by, 'send_test_message', p_channel, null);
    v_test.event_id := signalbox.emit_engine_event('signalbox.channel.test', jsonb_build_object('channel', p_channel, 'by', v_by));
    v_test.effect_key := signalbox.build_effect_key(v_test.event_id, p_channel);
    v_test.message := coalesce(nullif(p_text, ''), format('A test message from Signalbox on %s, sent by %s.', p_channel, v_by));
    perform signalbox.queue_effects(array[v_test], p_is_persons_word => true);
    return v_test.effect_key;
end
$$;
