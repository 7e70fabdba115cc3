-- An unclear attempt is retried only while the receiver still knows its id. This makes the others ambiguous, and
-- returns how many they are. No claim takes them meanwhile.
create or replace function signalbox.doubt_forgotten_effects() returns integer
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_now   timestamptz := signalbox.now();
    v_moves signalbox.effect_move[] := array(
        select row(effect_id, 'ambiguous', 'forgotten',
                   format('an attempt may have arrived, and that is longer ago than the %s for which the receiver drops repeats (idempotent_for)',
                          p.idempotent_for_text), null, null, null)::signalbox.effect_move
        from signalbox.channel_policies p, lateral (
            select effect_id from signalbox.open_effects
            where channel_id = p.id and unclear_since < v_now - p.idempotent_for and settled_at is null and owner is null
            order by unclear_since limit 1000 for no key update skip locked) forgotten);
begin
    perform signalbox.move_effects(v_moves);
    return cardinality(v_moves);
end
$$;
