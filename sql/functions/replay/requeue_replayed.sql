-- Makes pending the failed effects that a replay has locked, or their digests. A route's get today's message, since a mistake
-- in the old one may be why they failed; a digest only if its route still makes digests. A call is left to its execution.
create or replace function signalbox.requeue_replayed(p_plan signalbox.replay_item[]) returns void
language plpgsql volatile as $$
declare
    v_failed record;
    v_moves  signalbox.effect_move[] := '{}';
begin
    for v_failed in
        select distinct on (f.id) f.id, p.route, f.message, f.data,
               case when f.digest_size is null or exists (select from signalbox.event_subscriptions
                                                          where kind <> 'wait' and route = p.route and noise ? 'digest')
                    then p.template else f.template end as template
        from unnest(p_plan) p
        cross join signalbox.sent_as(array[p.effect_key]) s
        cross join lateral (select * from signalbox.ledger_rows where effect_key = s.sent_key and digest_id is null offset 0) f
        where p.outcome = 'requeued' and f.status = 'failed' and not f.is_call
    loop
        perform signalbox.reword_effect(v_failed.id, v_failed.route, v_failed.template, v_failed.message, v_failed.data);
        v_moves := array_append(v_moves, row(v_failed.id, 'pending', 'replay', null, null, null, null)::signalbox.effect_move);
    end loop;
    perform signalbox.move_effects(v_moves);
end
$$;
