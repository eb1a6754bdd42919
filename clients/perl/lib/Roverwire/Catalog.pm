package Roverwire::Catalog;

# `roverwire catalog --bindings perl` writes this file, and a test keeps it current.

use v5.20;
use warnings;

my %KINDS = (
    and => {
        inputs  => { a => 'bool', b => 'bool', },
        outputs => { out => 'bool', rose => 'trigger', fell => 'trigger', },
    },
    or => {
        inputs  => { a => 'bool', b => 'bool', },
        outputs => { out => 'bool', rose => 'trigger', fell => 'trigger', },
    },
    xor => {
        inputs  => { a => 'bool', b => 'bool', },
        outputs => { out => 'bool', rose => 'trigger', fell => 'trigger', },
    },
    nand => {
        inputs  => { a => 'bool', b => 'bool', },
        outputs => { out => 'bool', rose => 'trigger', fell => 'trigger', },
    },
    nor => {
        inputs  => { a => 'bool', b => 'bool', },
        outputs => { out => 'bool', rose => 'trigger', fell => 'trigger', },
    },
    xnor => {
        inputs  => { a => 'bool', b => 'bool', },
        outputs => { out => 'bool', rose => 'trigger', fell => 'trigger', },
    },
    not => {
        inputs  => { a => 'bool', },
        outputs => { out => 'bool', rose => 'trigger', fell => 'trigger', },
    },
    compare => {
        inputs  => { a => 'number', b => 'number', },
        outputs => { less => 'trigger', equal => 'trigger', greater => 'trigger', is_less => 'bool', is_equal => 'bool', is_greater => 'bool', },
    },
    in_range => {
        inputs  => { in => 'number', low => 'number', high => 'number', },
        outputs => { out => 'bool', below => 'bool', above => 'bool', rose => 'trigger', fell => 'trigger', },
    },
    expression => {
        inputs  => { a => 'number', b => 'number', },
        outputs => { out => 'number', is_true => 'bool', },
    },
    add => {
        inputs  => { a => 'number', b => 'number', },
        outputs => { out => 'number', },
    },
    subtract => {
        inputs  => { a => 'number', b => 'number', },
        outputs => { out => 'number', },
    },
    multiply => {
        inputs  => { a => 'number', b => 'number', },
        outputs => { out => 'number', },
    },
    divide => {
        inputs  => { a => 'number', b => 'number', },
        outputs => { out => 'number', },
    },
    remainder => {
        inputs  => { a => 'number', b => 'number', },
        outputs => { out => 'number', },
    },
    min => {
        inputs  => { a => 'number', b => 'number', },
        outputs => { out => 'number', },
    },
    max => {
        inputs  => { a => 'number', b => 'number', },
        outputs => { out => 'number', },
    },
    absolute => {
        inputs  => { in => 'number', },
        outputs => { out => 'number', },
    },
    square_root => {
        inputs  => { in => 'number', },
        outputs => { out => 'number', },
    },
    round => {
        inputs  => { in => 'number', },
        outputs => { out => 'number', },
    },
    clamp => {
        inputs  => { in => 'number', low => 'number', high => 'number', },
        outputs => { out => 'number', },
    },
    wrap_angle => {
        inputs  => { in => 'number', },
        outputs => { out => 'number', },
    },
    sine => {
        inputs  => { in => 'number', },
        outputs => { out => 'number', },
    },
    cosine => {
        inputs  => { in => 'number', },
        outputs => { out => 'number', },
    },
    tangent => {
        inputs  => { in => 'number', },
        outputs => { out => 'number', },
    },
    arcsine => {
        inputs  => { in => 'number', },
        outputs => { out => 'number', },
    },
    arccosine => {
        inputs  => { in => 'number', },
        outputs => { out => 'number', },
    },
    arctangent => {
        inputs  => { y => 'number', x => 'number', },
        outputs => { out => 'number', length => 'number', },
    },
    lookup_table => {
        inputs  => { in => 'number', },
        outputs => { out => 'number', },
    },
    random => {
        inputs  => { roll => 'trigger', low => 'number', high => 'number', },
        outputs => { out => 'number', },
    },
    constant => {
        inputs  => { value => 'any', },
        outputs => { out => 'any', },
    },
    variable => {
        inputs  => { set => 'number', add => 'number', query => 'trigger', },
        outputs => { out => 'number', },
    },
    lasting_variable => {
        inputs  => { set => 'number', add => 'number', query => 'trigger', },
        outputs => { out => 'number', },
    },
    hold => {
        inputs  => { in => 'any', query => 'trigger', },
        outputs => { out => 'any', },
    },
    latch => {
        inputs  => { set => 'trigger', reset => 'trigger', toggle => 'trigger', query => 'trigger', },
        outputs => { out => 'bool', rose => 'trigger', fell => 'trigger', },
    },
    counter => {
        inputs  => { up => 'trigger', down => 'trigger', reset => 'trigger', limit => 'number', },
        outputs => { count => 'number', reached => 'trigger', },
    },
    memory => {
        inputs  => { index => 'number', write => 'number', read => 'trigger', clear => 'trigger', },
        outputs => { out => 'number', },
    },
    startup => {
        inputs  => { },
        outputs => { start => 'trigger', },
    },
    clock => {
        inputs  => { seconds => 'number', },
        outputs => { tick => 'trigger', },
    },
    timer => {
        inputs  => { seconds => 'number', start => 'trigger', stop => 'trigger', },
        outputs => { done => 'trigger', },
    },
    stopwatch => {
        inputs  => { reset => 'trigger', },
        outputs => { seconds => 'number', },
    },
    broadcast => {
        inputs  => { in => 'any', },
        outputs => { out => 'any', },
    },
    switch => {
        inputs  => { in => 'any', enabled => 'bool', },
        outputs => { out => 'any', },
    },
    select => {
        inputs  => { condition => 'bool', if_true => 'any', if_false => 'any', },
        outputs => { out => 'any', },
    },
    demux => {
        inputs  => { in => 'any', index => 'number', },
        outputs => { out0 => 'any', out1 => 'any', out2 => 'any', out3 => 'any', },
    },
    sequencer => {
        inputs  => { next => 'trigger', reset => 'trigger', },
        outputs => { index => 'number', step0 => 'trigger', step1 => 'trigger', step2 => 'trigger', step3 => 'trigger', },
    },
    mode_switch => {
        inputs  => { mode => 'text', },
        outputs => { entered => 'text', left => 'text', },
    },
    smooth => {
        inputs  => { in => 'number', seconds => 'number', },
        outputs => { out => 'number', },
    },
    pid => {
        inputs  => { error => 'number', p => 'number', i => 'number', d => 'number', limit => 'number', reset => 'trigger', },
        outputs => { out => 'number', },
    },
    identity => {
        inputs  => { },
        outputs => { index => 'number', team => 'text', team_size => 'number', team_id => 'number', },
    },
    key => {
        inputs  => { },
        outputs => { held => 'bool', pressed => 'trigger', released => 'trigger', },
    },
    log => {
        inputs  => { in => 'any', },
        outputs => { },
    },
    splice => {
        inputs  => { a => 'text', b => 'text', c => 'text', d => 'text', },
        outputs => { out => 'text', },
    },
    split_text => {
        inputs  => { in => 'text', separator => 'text', index => 'number', },
        outputs => { out => 'text', count => 'number', },
    },
    compare_text => {
        inputs  => { a => 'text', b => 'text', },
        outputs => { equal => 'bool', contains => 'bool', starts_with => 'bool', },
    },
    pick_contact => {
        inputs  => { in => 'contacts', index => 'number', },
        outputs => { exists => 'bool', contact => 'contacts', distance => 'number', bearing => 'number', elevation => 'number', id => 'number', team => 'number', kind => 'text', closing => 'number', crossing => 'number', },
    },
    filter_team => {
        inputs  => { in => 'contacts', team => 'number', exclude => 'bool', },
        outputs => { contacts => 'contacts', count => 'number', seen => 'bool', distance => 'number', bearing => 'number', elevation => 'number', found => 'trigger', lost => 'trigger', },
    },
    lead_aim => {
        inputs  => { target => 'contacts', shot_speed => 'number', },
        outputs => { distance => 'number', bearing => 'number', elevation => 'number', seconds => 'number', },
    },
    turret => {
        inputs  => { angle => 'number', elevation => 'number', },
        outputs => { pointing => 'number', aimed => 'bool', },
    },
    legs => {
        inputs  => { throttle => 'number', },
        outputs => { },
    },
    gait => {
        inputs  => { left => 'number', right => 'number', },
        outputs => { },
    },
    wing_muscle => {
        inputs  => { thrust => 'number', },
        outputs => { },
    },
    tail => {
        inputs  => { thrust => 'number', },
        outputs => { },
    },
    wing => {
        inputs  => { range => 'number', angle => 'number', elevation => 'number', },
        outputs => { contacts => 'contacts', count => 'number', seen => 'bool', distance => 'number', bearing => 'number', elevation => 'number', found => 'trigger', lost => 'trigger', },
    },
    sting => {
        inputs  => { fire => 'trigger', elevation => 'number', },
        outputs => { ready => 'bool', fired => 'trigger', heat => 'number', },
    },
    jaws => {
        inputs  => { fire => 'trigger', elevation => 'number', },
        outputs => { ready => 'bool', fired => 'trigger', heat => 'number', },
    },
    spore_gun => {
        inputs  => { fire => 'trigger', elevation => 'number', },
        outputs => { ready => 'bool', fired => 'trigger', heat => 'number', },
    },
    stalk => {
        inputs  => { angle => 'number', elevation => 'number', },
        outputs => { pointing => 'number', aimed => 'bool', },
    },
    eyes => {
        inputs  => { range => 'number', width => 'number', elevation => 'number', angle => 'number', },
        outputs => { contacts => 'contacts', count => 'number', seen => 'bool', distance => 'number', bearing => 'number', elevation => 'number', found => 'trigger', lost => 'trigger', },
    },
    scent => {
        inputs  => { in => 'contacts', enemy => 'bool', teammate => 'bool', projectile => 'bool', other => 'bool', },
        outputs => { contacts => 'contacts', count => 'number', seen => 'bool', distance => 'number', bearing => 'number', elevation => 'number', found => 'trigger', lost => 'trigger', },
    },
    whisker => {
        inputs  => { range => 'number', angle => 'number', elevation => 'number', },
        outputs => { contacts => 'contacts', count => 'number', seen => 'bool', distance => 'number', bearing => 'number', elevation => 'number', found => 'trigger', lost => 'trigger', },
    },
    ears => {
        inputs  => { },
        outputs => { contacts => 'contacts', count => 'number', seen => 'bool', distance => 'number', bearing => 'number', elevation => 'number', found => 'trigger', lost => 'trigger', tone => 'number', },
    },
    buzzer => {
        inputs  => { play => 'trigger', reach => 'number', tone => 'number', },
        outputs => { },
    },
    skin => {
        inputs  => { },
        outputs => { hit => 'trigger', touching => 'bool', enemy => 'bool', bearing => 'number', },
    },
    frail_heart => {
        inputs  => { detonate => 'trigger', },
        outputs => { },
    },
    sense_of_place => {
        inputs  => { },
        outputs => { x => 'number', y => 'number', z => 'number', heading => 'number', to_ring => 'number', ceiling => 'number', },
    },
    sense_of_speed => {
        inputs  => { },
        outputs => { speed => 'number', forward => 'number', sideways => 'number', spin => 'number', },
    },
    sense_of_tilt => {
        inputs  => { },
        outputs => { angle => 'number', rate => 'number', },
    },
    sense_of_height => {
        inputs  => { },
        outputs => { altitude => 'number', climb => 'number', },
    },
    homing => {
        inputs  => { x => 'number', y => 'number', radius => 'number', },
        outputs => { bearing => 'number', distance => 'number', arrived => 'bool', reachable => 'bool', },
    },
    hive_mind => {
        inputs  => { channel => 'number', a => 'any', b => 'any', c => 'any', d => 'any', send => 'trigger', to_all => 'bool', },
        outputs => { received => 'trigger', a => 'any', b => 'any', c => 'any', d => 'any', sender => 'number', pending => 'number', friendly => 'bool', },
    },
    regrowth => {
        inputs  => { on => 'bool', },
        outputs => { },
    },
    engine_small => {
        inputs  => { throttle => 'number', },
        outputs => { },
    },
    engine => {
        inputs  => { throttle => 'number', },
        outputs => { },
    },
    engine_large => {
        inputs  => { throttle => 'number', },
        outputs => { },
    },
    steering => {
        inputs  => { angle => 'number', },
        outputs => { },
    },
    treads => {
        inputs  => { left => 'number', right => 'number', },
        outputs => { },
    },
    brake => {
        inputs  => { force => 'number', },
        outputs => { },
    },
    thruster => {
        inputs  => { thrust => 'number', },
        outputs => { },
    },
    spin_thruster => {
        inputs  => { thrust => 'number', },
        outputs => { },
    },
    rotor => {
        inputs  => { thrust => 'number', heading => 'number', pitch => 'number', roll => 'number', },
        outputs => { },
    },
    footing => {
        inputs  => { throttle => 'number', },
        outputs => { },
    },
    rig_engine => {
        inputs  => { throttle => 'number', },
        outputs => { },
    },
    repair_beam => {
        inputs  => { on => 'bool', },
        outputs => { },
    },
    loot_sensor => {
        inputs  => { range => 'number', },
        outputs => { contacts => 'contacts', count => 'number', seen => 'bool', distance => 'number', bearing => 'number', elevation => 'number', found => 'trigger', lost => 'trigger', },
    },
    filter_loot => {
        inputs  => { in => 'contacts', resources => 'bool', ball => 'bool', flag => 'bool', crate => 'bool', },
        outputs => { contacts => 'contacts', count => 'number', seen => 'bool', distance => 'number', bearing => 'number', elevation => 'number', found => 'trigger', lost => 'trigger', },
    },
    resource_accumulator => {
        inputs  => { load => 'trigger', },
        outputs => { stored => 'number', full => 'bool', },
    },
    loot_carrier => {
        inputs  => { grab => 'trigger', drop => 'trigger', },
        outputs => { carrying => 'bool', kind => 'text', grabbed => 'trigger', dropped => 'trigger', },
    },
    heal_other => {
        inputs  => { on => 'bool', },
        outputs => { healing => 'bool', },
    },
    self_healer => {
        inputs  => { on => 'bool', },
        outputs => { },
    },
    constructor => {
        inputs  => { design => 'text', build => 'trigger', },
        outputs => { cost => 'number', ready => 'bool', started => 'trigger', finished => 'trigger', failed => 'trigger', },
    },
    radar => {
        inputs  => { range => 'number', width => 'number', elevation => 'number', angle => 'number', },
        outputs => { contacts => 'contacts', count => 'number', seen => 'bool', distance => 'number', bearing => 'number', elevation => 'number', found => 'trigger', lost => 'trigger', },
    },
    radar_short => {
        inputs  => { range => 'number', width => 'number', elevation => 'number', angle => 'number', },
        outputs => { contacts => 'contacts', count => 'number', seen => 'bool', distance => 'number', bearing => 'number', elevation => 'number', found => 'trigger', lost => 'trigger', },
    },
    radar_long => {
        inputs  => { range => 'number', width => 'number', elevation => 'number', angle => 'number', },
        outputs => { contacts => 'contacts', count => 'number', seen => 'bool', distance => 'number', bearing => 'number', elevation => 'number', found => 'trigger', lost => 'trigger', },
    },
    radar_rotating => {
        inputs  => { range => 'number', width => 'number', elevation => 'number', angle => 'number', spin => 'number', },
        outputs => { contacts => 'contacts', count => 'number', seen => 'bool', distance => 'number', bearing => 'number', elevation => 'number', found => 'trigger', lost => 'trigger', pointing => 'number', },
    },
    sonar => {
        inputs  => { range => 'number', angle => 'number', elevation => 'number', },
        outputs => { contacts => 'contacts', count => 'number', seen => 'bool', distance => 'number', bearing => 'number', elevation => 'number', found => 'trigger', lost => 'trigger', },
    },
    filter_iff => {
        inputs  => { in => 'contacts', enemy => 'bool', teammate => 'bool', projectile => 'bool', other => 'bool', },
        outputs => { contacts => 'contacts', count => 'number', seen => 'bool', distance => 'number', bearing => 'number', elevation => 'number', found => 'trigger', lost => 'trigger', },
    },
    bump_sensor => {
        inputs  => { },
        outputs => { hit => 'trigger', touching => 'bool', enemy => 'bool', bearing => 'number', },
    },
    position_sensor => {
        inputs  => { },
        outputs => { x => 'number', y => 'number', z => 'number', heading => 'number', to_ring => 'number', ceiling => 'number', },
    },
    speed_sensor => {
        inputs  => { },
        outputs => { speed => 'number', forward => 'number', sideways => 'number', spin => 'number', },
    },
    health_sensor => {
        inputs  => { },
        outputs => { health => 'number', share => 'number', hurt => 'trigger', damage => 'number', },
    },
    level => {
        inputs  => { },
        outputs => { angle => 'number', rate => 'number', },
    },
    altitude_sensor => {
        inputs  => { },
        outputs => { altitude => 'number', climb => 'number', },
    },
    spin_sensor => {
        inputs  => { },
        outputs => { roll => 'number', pitch => 'number', spin => 'number', },
    },
    compass => {
        inputs  => { course => 'number', },
        outputs => { heading => 'number', bearing => 'number', },
    },
    track_sensor => {
        inputs  => { },
        outputs => { on_track => 'bool', offset => 'number', bearing => 'number', found => 'trigger', lost => 'trigger', },
    },
    waypoint_sensor => {
        inputs  => { index => 'number', radius => 'number', },
        outputs => { count => 'number', distance => 'number', bearing => 'number', x => 'number', y => 'number', reached => 'bool', },
    },
    navigator => {
        inputs  => { x => 'number', y => 'number', radius => 'number', },
        outputs => { bearing => 'number', distance => 'number', arrived => 'bool', reachable => 'bool', },
    },
    pressure_map => {
        inputs  => { contacts => 'contacts', sight => 'number', strength => 'number', x => 'number', y => 'number', radius => 'number', memory => 'number', report => 'trigger', report_id => 'number', report_x => 'number', report_y => 'number', report_strength => 'number', share => 'trigger', },
        outputs => { pressure => 'number', friendly => 'number', hostile => 'number', all_friendly => 'number', all_hostile => 'number', foe_known => 'bool', foe_distance => 'number', foe_x => 'number', foe_y => 'number', news => 'trigger', news_id => 'number', news_x => 'number', news_y => 'number', news_strength => 'number', },
    },
    radio => {
        inputs  => { channel => 'number', a => 'any', b => 'any', c => 'any', d => 'any', send => 'trigger', to_all => 'bool', },
        outputs => { received => 'trigger', a => 'any', b => 'any', c => 'any', d => 'any', sender => 'number', pending => 'number', friendly => 'bool', },
    },
    speaker => {
        inputs  => { play => 'trigger', reach => 'number', tone => 'number', },
        outputs => { },
    },
    microphone => {
        inputs  => { },
        outputs => { contacts => 'contacts', count => 'number', seen => 'bool', distance => 'number', bearing => 'number', elevation => 'number', found => 'trigger', lost => 'trigger', tone => 'number', },
    },
    radar_detector => {
        inputs  => { },
        outputs => { contacts => 'contacts', count => 'number', seen => 'bool', distance => 'number', bearing => 'number', elevation => 'number', found => 'trigger', lost => 'trigger', },
    },
    lights => {
        inputs  => { on => 'bool', hue => 'number', },
        outputs => { },
    },
    net_socket => {
        inputs  => { open => 'trigger', close => 'trigger', send => 'any', },
        outputs => { online => 'trigger', failed => 'trigger', disconnected => 'trigger', },
    },
    laser => {
        inputs  => { fire => 'trigger', elevation => 'number', },
        outputs => { ready => 'bool', fired => 'trigger', heat => 'number', },
    },
    machine_gun => {
        inputs  => { fire => 'trigger', elevation => 'number', },
        outputs => { ready => 'bool', fired => 'trigger', heat => 'number', },
    },
    rocket_launcher => {
        inputs  => { fire => 'trigger', speed => 'number', elevation => 'number', },
        outputs => { ready => 'bool', fired => 'trigger', heat => 'number', },
    },
    mine_layer => {
        inputs  => { fire => 'trigger', elevation => 'number', },
        outputs => { ready => 'bool', fired => 'trigger', heat => 'number', },
    },
    welding_torch => {
        inputs  => { fire => 'trigger', elevation => 'number', },
        outputs => { ready => 'bool', fired => 'trigger', heat => 'number', },
    },
    timed_rocket_launcher => {
        inputs  => { fire => 'trigger', speed => 'number', timer => 'number', elevation => 'number', },
        outputs => { ready => 'bool', fired => 'trigger', heat => 'number', },
    },
    self_destruct => {
        inputs  => { detonate => 'trigger', },
        outputs => { },
    },
);

sub kinds { return \%KINDS }

1;

__END__

=head1 NAME

Roverwire::Catalog - every kind of part, with the names and types of its pins

=head1 SYNOPSIS

    Roverwire::Catalog::kinds()->{treads}{inputs}{left};    # 'number'

=cut
