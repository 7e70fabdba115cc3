-- Makes pending the failed effects that a replay has locked, or their digests. They get today's message, since a mistake
-- in the old one may be why they failed; a digest only if its route still makes digests.
create or replace function signalbox.requeue_replayed(p_plan signalbox.replay_item[]) returns void
language plpgsql volatile as $$
declare
    v_now  timestamptz := signalbox.now();
    v_keys text[];
begin
    with failed as materialized (
        select distinct on (f.id) f.id, p.route, f.template as old_template,
               case when f.digest_size is null or exists (select from signalbox.event_subscriptions
                                                          where kind <> 'wait' and route = p.route and noise ? 'digest')
                    then p.template else f.template end as template
        from unnest(p_plan) p
        cross join signalbox.sent_as(array[p.effect_key]) s
        cross join lateral (select * from signalbox.effect_ledger where effect_key = s.sent_key and digest_id is null offset 0) f
        where p.outcome = 'requeued' and f.status = 'failed'
    ), kept as (
        update signalbox.effect_attempts a set template_kept = true, template = f.old_template
        from failed f where a.effect_id = any (array[f.id]) and not a.template_kept and f.template is distinct from f.old_template
    ), requeued as (
        update signalbox.effect_ledger f
        set status = 'pending', due_at = v_now, token = f.token + 1, attempt_base = f.attempts, sending_at = null,
            settled_at = null, settled_by = null, reason = null, route = p.route, template = p.template
        from failed p where f.id = any (array[p.id])
        returning f.effect_key
    )
    select array_agg(effect_key) into v_keys from requeued;
    perform signalbox.start_over(v_keys) where v_keys is not null;
end
$$;
