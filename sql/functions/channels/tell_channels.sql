-- Tells each channel what settled attempts say of its receiver, and gives it its messages if it keeps them in the database.
create or replace function signalbox.tell_channels(p_attempts signalbox.finished_attempt[]) returns void
language plpgsql volatile as $$
declare
    v_channel record;
begin
    for v_channel in
        select channel_id,
               array_agg(id) filter (where body is not null) as stored_ids, array_agg(body) filter (where body is not null) as bodies,
               jsonb_agg(jsonb_build_object('n', n, 'outcome', outcome, 'error', error, 'sign', sign, 'can_probe', can_probe,
                                            'engine_born', (select engine_born from signalbox.effect_ledger where id = a.id),
                                            'retry_after_ms', retry_after_ms, 'reply', left(reply, 200)))
                   filter (where tells = 'trouble') as trouble,
               max(n) filter (where tells = 'answered') as last_answer,
               max(started_at) filter (where tells = 'answered') as answer_began_at
        from unnest(p_attempts) a, lateral (
            select case when outcome = 'delivered' or sign = 'refusal' then 'answered'
                        when sign = 'local' then 'nothing'
                        when status <> 'failed' or (select failure_is_handled from signalbox.calls where effect_id = a.id) is not true then 'trouble'
                        when outcome = 'rejected' then 'answered' else 'nothing' end as tells) meaning
        group by channel_id order by channel_id
    loop
        -- An operator who is pausing or resuming it overrules this.
        if signalbox.try_use_channel(v_channel.channel_id) then
            if v_channel.last_answer is not null then
                perform signalbox.note_answer(v_channel.channel_id, v_channel.answer_began_at);
            end if;
            if v_channel.trouble is not null then
                perform signalbox.note_failures(v_channel.channel_id, v_channel.trouble, v_channel.last_answer);
            end if;
        end if;
        if v_channel.bodies is not null then
            perform signalbox.store_messages(v_channel.channel_id, v_channel.stored_ids, v_channel.bodies);
        end if;
    end loop;
end
$$;
